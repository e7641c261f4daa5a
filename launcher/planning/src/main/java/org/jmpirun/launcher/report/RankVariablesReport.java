package org.jmpirun.launcher.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jmpirun.faults.LibraryFault;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.plan.PlugInPath;
import org.jmpirun.launcher.plan.RankPlan;

/** Lists every variable that ranks get from us, as the first host's plan has them. */
final class RankVariablesReport {
  /** Agents set these as they start a rank. ReportTest holds the list to what ranks really get. */
  private static final String WIRE_UP =
      "PMI_*, PMIX_*, I_MPI_HYDRA_UUID, MPIR_CVAR_PMI_VERSION, OMPI_APP_CTX_NUM_PROCS, OMPI_ARGV,"
          + " OMPI_COMMAND, OMPI_FIRST_RANKS, OMPI_NUM_APP_CTX, OMPI_UNIVERSE_SIZE,"
          + " OMPI_MCA_*_backing_directory, OMPI_MCA_initial_wdir, OMPI_MCA_orte_*, OMPI_MCA_pmix*,"
          + " OMPI_MCA_schizo; in a crowded or large job also OMPI_MCA_mpi_oversubscribe, OMPI_MCA_topo";

  private RankVariablesReport() {}

  static List<String> lines(LaunchPlan plan) {
    HostPlan host = plan.hosts().getFirst();
    Map<String, String> users = plan.request().survey().environment();
    Map<String, String> reasons = new HashMap<>();
    plan.provider().settings().forEach(s -> reasons.putIfAbsent(s.name(), s.reason()));
    plan.surveys()
        .getFirst()
        .mpi()
        .fileParameters()
        .forEach(line -> reasons.putIfAbsent(line.variable(), "from " + line.file()));
    plan.provider()
        .hostVariables()
        .getFirst()
        .keySet()
        .forEach(
            name ->
                reasons.put(name, "the library and network of " + plan.world().hosts().getFirst()));
    plan.tuning().variables("").keySet().forEach(name -> reasons.put(name, "tuning"));
    LibraryFault plugInsFault = LibraryFault.UNSIGNED_LONG_AS_SIGNED;
    if (plan.surveys().getFirst().mpi().plugIns().isPresent()) {
      reasons.put(
          PlugInPath.VARIABLE, "in " + plugInsFault.libraries() + ", " + plugInsFault.fault());
    }
    List<String> lines = new ArrayList<>();
    host.environment()
        .forEach(
            (name, value) -> {
              if (!isCure(name, plan)
                  && (reasons.containsKey(name) || !value.equals(users.get(name)))) {
                lines.add(
                    "Ranks get "
                        + name
                        + "="
                        + value
                        + ": "
                        + reasons.getOrDefault(name, "where the job's library is"));
              }
            });
    lines.add("Each rank also gets " + String.join(", ", ownNames(plan, host)));
    lines.add("To join the job it gets " + WIRE_UP);
    return lines;
  }

  /** The lines on tuning have these, each with the library's fault that it cures. */
  private static boolean isCure(String variable, LaunchPlan plan) {
    return plan.tuning().translation().cures().stream()
        .anyMatch(cure -> cure.startsWith(variable + "="));
  }

  /** Names alone, since the values differ from rank to rank, or hold the user's own. */
  private static Set<String> ownNames(LaunchPlan plan, HostPlan host) {
    RankPlan rank = host.ranks().getFirst();
    Set<String> names = new TreeSet<>(host.programs().get(rank.program()).environment().keySet());
    names.removeAll(plan.request().programs().get(rank.program()).query().environment().keySet());
    names.addAll(rank.environment().keySet());
    names.addAll(HostPlan.rankVariables(0, 1, 0, 1).keySet());
    names.addAll(List.of("JMPIRUN_JOB_FOLDER", "JMPIRUN_JOB_ID", "JMPIRUN_RESTART_COUNT"));
    return names;
  }
}
