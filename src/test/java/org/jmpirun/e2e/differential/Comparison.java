package org.jmpirun.e2e.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jmpirun.e2e.differential.Difference.Aspect;
import org.jmpirun.e2e.support.MpiLibrary;

/** What one launch came to under its peer and under jmpirun. */
record Comparison(GeneratedLaunch launch, Outcome theirs, Outcome ours) {
  private static final String UNSET = "(unset)";

  /** The grammar's own variables, and those that each family's manuals promise to scripts. */
  private static final String OWN = "T_.*|OMP_NUM_THREADS|OMPI_MCA_mpi_param_check|";

  private static final String OPEN_MPI = OWN + "OMPI_COMM_WORLD_.*|OMPI_UNIVERSE_SIZE|PMIX_RANK";
  private static final String HYDRA = OWN + "PMI_RANK|PMI_SIZE|MPI_LOCALRANKID|MPI_LOCALNRANKS";

  boolean isMpich() {
    return launch.peer() == MpiLibrary.MPICH_4 || launch.peer() == MpiLibrary.MPICH_5;
  }

  List<Difference> differences() {
    List<Difference> all = new ArrayList<>();
    Difference started = of(Aspect.STARTED, outcome -> !outcome.ranks().isEmpty());
    Difference code = of(Aspect.EXIT_CODE, outcome -> outcome.result().code());
    Difference hosts = ofRanks(Aspect.HOSTS, "", Outcome.Rank::host);
    if (launch.has(Trait.TIMES_OUT)) {
      // Whether the ranks had started by then depends on the machine's load.
      all.add(code);
    } else if (isReal(started)) {
      all.add(started);
    } else if (isReal(hosts)) {
      // All else follows from where the ranks are.
      all.add(hosts);
    } else {
      all.addAll(List.of(code, ofRanks(Aspect.CPUS, "", Outcome.Rank::cpus)));
      if (!launch.machine().isSaved()) {
        all.addAll(ofProcesses());
        all.add(of(Aspect.STDOUT, outcome -> probeLines(outcome.result().out())));
        all.add(of(Aspect.STDERR, outcome -> probeLines(outcome.result().err())));
        all.add(of(Aspect.FILES, Comparison::probeFiles));
      }
    }
    return all.stream().filter(Comparison::isReal).toList();
  }

  /** The launch, these of its differences, and what a launcher that failed had to say. */
  String describe(List<Difference> differences) {
    StringBuilder text = new StringBuilder(launch.toString());
    differences.forEach(difference -> text.append("\n  ").append(difference));
    return text + complaint("the peer", theirs) + complaint("jmpirun", ours);
  }

  private static String complaint(String launcher, Outcome outcome) {
    String said = outcome.result().err().replaceAll("-{5,}|.*probe \\d+ warns", "").strip();
    return outcome.result().code() == 0 || said.isEmpty()
        ? ""
        : "\n  %s said: %.240s".formatted(launcher, said.replaceAll("\\s+", " "));
  }

  private List<Difference> ofProcesses() {
    List<Difference> all = new ArrayList<>();
    all.add(ofRanks(Aspect.FOLDERS, "", Outcome.Rank::folder));
    all.add(ofRanks(Aspect.ARGUMENTS, "", Outcome.Rank::arguments));
    all.add(ofRanks(Aspect.INPUT, "", Outcome.Rank::input));
    Set<String> names = new TreeSet<>();
    theirs.ranks().values().forEach(rank -> names.addAll(rank.variables().keySet()));
    ours.ranks().values().forEach(rank -> names.addAll(rank.variables().keySet()));
    for (String name : names) {
      if (name.matches(launch.peer().isOpenMpi() ? OPEN_MPI : HYDRA)) {
        all.add(ofRanks(Aspect.VARIABLE, name, rank -> rank.variables().getOrDefault(name, UNSET)));
      }
    }
    return all;
  }

  private Difference ofRanks(Aspect aspect, String name, Function<Outcome.Rank, Object> part) {
    return new Difference(
        aspect,
        name,
        theirs.ranks().values().stream().map(part).toList(),
        ours.ranks().values().stream().map(part).toList());
  }

  private Difference of(Aspect aspect, Function<Outcome, Object> part) {
    return new Difference(aspect, "", part.apply(theirs), part.apply(ours));
  }

  private static boolean isReal(Difference candidate) {
    return !candidate.theirs().equals(candidate.ours());
  }

  private static Map<String, List<String>> probeFiles(Outcome outcome) {
    Map<String, List<String>> files = new TreeMap<>();
    outcome.files().forEach((name, text) -> files.put(stable(name), probeLines(text)));
    return files;
  }

  /** Launchers word their own messages as they like, and ranks print in any order. */
  private static List<String> probeLines(String text) {
    return text.lines()
        .filter(line -> line.matches(".*probe \\d+ (says|warns).*"))
        .map(Comparison::stable)
        .sorted()
        .toList();
  }

  /** Without what changes from run to run: the time and the job's name. */
  private static String stable(String text) {
    return text.replaceAll("\\w{3} \\w{3} +\\d+ \\d\\d:\\d\\d:\\d\\d \\d{4}", "DATE")
        .replaceAll("\\d{4}-\\d\\d-\\d\\d", "DAY")
        .replaceAll("\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?", "TIME")
        .replaceAll("prterun-head-\\d+@", "JOB@");
  }
}
