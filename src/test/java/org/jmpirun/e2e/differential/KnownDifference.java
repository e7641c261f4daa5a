package org.jmpirun.e2e.differential;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jmpirun.e2e.differential.Difference.Aspect;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jspecify.annotations.Nullable;

/** The differences that each row of "Defaults that differ" in docs/from-mpirun.md accounts for. */
enum KnownDifference {
  PINNING("Pinning", KnownDifference::pinning),
  INTEL_PINNING(
      "Intel's `-binding` and CPU lists",
      (c, d) -> d.aspect() == Aspect.CPUS && c.launch().has(Trait.INTEL_DEVIATES)),
  INTEL_ORDER(
      "`I_MPI_PIN_ORDER`",
      (c, d) ->
          d.aspect() == Aspect.CPUS
              && c.launch().mentions("PIN_ORDER.(spread|scatter)")
              && sharesCpus(c.ours())),
  DEVICES(
      "Hydra's devices",
      (c, d) -> d.aspect() == Aspect.CPUS && c.launch().mentions("(bind-to |BINDING=)(eth|gpu1)")),
  NO_COUNT(
      "No `-n`",
      (c, d) ->
          d.aspect() == Aspect.HOSTS
              && c.launch().has(Trait.NO_COUNT)
              && c.isMpich()
              && c.theirs().ranks().size() == 1
              && !c.launch().mentions("-host|hosts|-ppn")),
  EXCESS_RANKS("More ranks than slots", KnownDifference::excessRanks),
  HYDRA_VARIABLES(
      "`HYDRA_BINDING`, `HYDRA_MAPPING`",
      (c, d) ->
          d.aspect() == Aspect.CPUS
              && c.launch().mentions("HYDRA_BINDING|HYDRA_MAPPING")
              && cpusOnHead(c.theirs()).equals(cpusOnHead(c.ours()))),
  HOSTS_BESIDE_FILE(
      "Hosts beside `--app`",
      (c, d) ->
          c.launch().peer() == MpiLibrary.OPEN_MPI_4
              && c.launch().words().contains("--app")
              && d.aspect() == Aspect.HOSTS
              && cpusOnHead(c.theirs()).size() == c.ours().ranks().size()),
  RECURRING_HOST(
      "A host that recurs",
      (c, d) ->
          c.isMpich()
              && c.launch().has(Trait.RECURRING_HOST)
              && (d.aspect() == Aspect.CPUS || d.name().startsWith("MPI_LOCAL"))),
  MISSING_PROGRAM(
      "A missing program",
      (c, d) ->
          d.aspect() == Aspect.STARTED
              && c.launch().mentions("missing")
              && c.theirs().result().code() != 0
              && c.ours().result().code() == 127),
  FOLDER_OF_ONE_PROGRAM(
      "`-wdir` for one of several programs",
      (c, d) ->
          c.launch().peer() == MpiLibrary.INTEL
              && c.launch().has(Trait.SEVERAL_PROGRAMS)
              && c.launch().mentions("-wdir")
              && (d.aspect() == Aspect.FOLDERS
                  || c.theirs()
                      .result()
                      .err()
                      .matches("(?s).*execvp error on file \\S*/probe .*"))),
  SET_TWICE(
      "A variable set twice",
      (c, d) ->
          c.launch().peer() == MpiLibrary.OPEN_MPI_5
              && c.launch().mentions("-x " + d.name() + "\\S* (-x|--\\w+pend-env) " + d.name())
              && d.aspect() == Aspect.VARIABLE
              && eachRankThatDiffers(
                  c, d.name(), (_, _, ours) -> String.valueOf(ours).matches("2|first:.*|.*:last"))),
  GLOBAL_PARAMETER(
      "`--gmca`",
      (c, d) ->
          c.launch().peer() == MpiLibrary.OPEN_MPI_5
              && d.name().startsWith("OMPI_MCA_")
              && c.launch().words().contains("--gmca")
              && eachRankThatDiffers(c, d.name(), (_, theirs, _) -> theirs == null)),
  OUTPUT_FOLDER(
      "`--output dir=DIR`",
      (c, d) -> isOutput(d) && c.theirs().result().err().contains("PMIX_ERR_IOF_FAILURE")),
  ENVIRONMENT("Environment", KnownDifference::environment),
  WITHHELD_VARIABLES("`-genvnone`, `-envlist` and their like", KnownDifference::withheld),
  FILE_OF_FLAGS(
      "MPICH's file of flags",
      (c, d) -> d.name().equals("T_NEW") && c.launch().mentions("-configfile.*hydra.conf")),
  LOCAL_RANKS(
      "Local ranks",
      (c, d) ->
          d.name().matches("OMPI_COMM_WORLD_(LOCAL|NODE)_RANK")
              && sorted(d.theirs()).equals(sorted(d.ours()))),
  UNIVERSE(
      "`MPI_UNIVERSE_SIZE`",
      (c, d) ->
          d.name().equals("OMPI_UNIVERSE_SIZE")
              && (c.launch().has(Trait.EXCESS_RANKS) || universe(c.theirs()) > universe(c.ours()))),
  MERGED_STREAMS(
      "`--merge-stderr-to-stdout`",
      (c, d) ->
          isOutput(d)
              && c.launch().peer() == MpiLibrary.OPEN_MPI_4
              && c.launch().mentions("--merge")),
  XML(
      "`--xml`",
      (c, d) ->
          isOutput(d) && c.launch().peer() == MpiLibrary.OPEN_MPI_5 && c.launch().mentions("xml")),
  JOB_NAME(
      "Open MPI 5's job name",
      (_, d) ->
          isOutput(d) && d.theirs().toString().replace("JOB@", "").equals(d.ours().toString())),
  EXIT_CODES("Exit codes", KnownDifference::exitCode),
  PEER_FAILS(
      "What the other launcher refuses",
      (c, _) ->
          !c.launch().has(Trait.MUST_BE_REFUSED)
              && c.ours().result().code() == c.launch().exitCode()
              && !c.launch().has(Trait.TIMES_OUT)
              && (c.theirs().ranks().isEmpty()
                  || (c.launch().exitCode() == 0 && c.theirs().result().code() != 0)));

  interface Rule {
    boolean covers(Comparison comparison, Difference difference);
  }

  /** The row's first cell. */
  final String subject;

  final Rule rule;

  KnownDifference(String subject, Rule rule) {
    this.subject = subject;
    this.rule = rule;
  }

  private static boolean pinning(Comparison c, Difference d) {
    if (d.aspect() != Aspect.CPUS) {
      return false;
    }
    if (c.launch().has(Trait.RANKS_PER_OBJECT)) {
      return c.launch().peer() == MpiLibrary.OPEN_MPI_4 && widens(c);
    }
    if (c.launch().peer() == MpiLibrary.INTEL && !c.launch().has(Trait.EXCESS_RANKS)) {
      boolean sharing = !c.launch().mentions("I_MPI_PIN") || c.launch().mentions("DOMAIN.auto");
      return sharing && hasUnevenShares(c.theirs());
    }
    return !c.launch().has(Trait.PINNING);
  }

  private static boolean excessRanks(Comparison c, Difference d) {
    if (!c.launch().has(Trait.EXCESS_RANKS) || c.launch().has(Trait.MUST_BE_REFUSED)) {
      return false;
    }
    return d.aspect() == Aspect.STARTED
        ? d.ours().equals(true)
        : d.aspect() == Aspect.HOSTS
            && c.launch().peer().isOpenMpi()
            && c.launch().has(Trait.SEVERAL_PROGRAMS)
            && sameSize(c);
  }

  /** Open MPI gives a variable to fewer ranks: those of its own host, or of the first program. */
  private static boolean environment(Comparison c, Difference d) {
    String inherited = c.launch().variables().get(d.name());
    boolean several = c.launch().has(Trait.SEVERAL_PROGRAMS);
    return c.launch().peer().isOpenMpi()
        && d.name().startsWith("T_")
        && eachRankThatDiffers(
            c,
            d.name(),
            (rank, theirs, ours) ->
                (theirs == null && !isOnHead(rank) && Objects.equals(ours, inherited))
                    || (several
                        && (theirs == null || theirs.equals(inherited))
                        && Objects.equals(ours, firstRank(c.theirs()).variables().get(d.name()))));
  }

  /** Hydra's ranks on its own host inherit all, and Intel's {@code -envlist} drops a -genv too. */
  private static boolean withheld(Comparison c, Difference d) {
    String inherited = c.launch().variables().get(d.name());
    return c.launch().mentions("-g?env(none|list|excl)")
        && d.aspect() == Aspect.VARIABLE
        && eachRankThatDiffers(
            c,
            d.name(),
            (rank, theirs, ours) ->
                (ours == null && isOnHead(rank) && Objects.equals(theirs, inherited))
                    || (!c.isMpich()
                        && (theirs == null || theirs.equals(inherited))
                        && c.launch().mentions("-genv " + d.name() + ".*-env(none|list)")));
  }

  private interface ValueRule {
    boolean covers(Outcome.Rank rank, @Nullable String theirs, @Nullable String ours);
  }

  private static boolean eachRankThatDiffers(Comparison c, String variable, ValueRule rule) {
    return c.theirs().ranks().entrySet().stream()
        .allMatch(
            rank -> {
              String theirs = rank.getValue().variables().get(variable);
              String ours = c.ours().ranks().get(rank.getKey()).variables().get(variable);
              return Objects.equals(theirs, ours) || rule.covers(rank.getValue(), theirs, ours);
            });
  }

  /** Both must fail, and jmpirun with the code that docs/jobs.md gives. */
  private static boolean exitCode(Comparison c, Difference d) {
    boolean mayBeZero = c.isMpich() && c.launch().has(Trait.TIMES_OUT);
    if (d.aspect() != Aspect.EXIT_CODE || (d.theirs().equals(0) && !mayBeZero)) {
      return false;
    }
    if (c.theirs().ranks().isEmpty() && List.of(2, 125, 127).contains(c.ours().result().code())) {
      return true;
    }
    boolean openMpiAgrees = c.launch().peer().isOpenMpi() && !c.launch().has(Trait.TIMES_OUT);
    return !openMpiAgrees
        && !c.launch().has(Trait.RANK_EXITS)
        && d.ours().equals(c.launch().exitCode());
  }

  private static List<List<Integer>> cpusOnHead(Outcome outcome) {
    return outcome.ranks().values().stream()
        .filter(KnownDifference::isOnHead)
        .map(Outcome.Rank::cpus)
        .toList();
  }

  private static boolean isOnHead(Outcome.Rank rank) {
    return rank.host().equals("head");
  }

  private static Outcome.Rank firstRank(Outcome outcome) {
    return outcome.ranks().values().iterator().next();
  }

  private static int universe(Outcome outcome) {
    return Integer.parseInt(firstRank(outcome).variables().get("OMPI_UNIVERSE_SIZE"));
  }

  private static List<String> sorted(Object byRank) {
    return ((List<?>) byRank).stream().map(String::valueOf).sorted().toList();
  }

  private static boolean isOutput(Difference d) {
    return List.of(Aspect.STDOUT, Aspect.STDERR, Aspect.FILES).contains(d.aspect());
  }

  private static boolean sharesCpus(Outcome outcome) {
    Stream<?> places = outcome.ranks().values().stream().map(r -> List.of(r.host(), r.cpus()));
    return places.distinct().count() < outcome.ranks().size();
  }

  private static boolean sameSize(Comparison c) {
    return c.theirs().ranks().size() == c.ours().ranks().size();
  }

  private static boolean widens(Comparison c) {
    return c.theirs().ranks().entrySet().stream()
        .allMatch(
            rank -> c.ours().ranks().get(rank.getKey()).cpus().containsAll(rank.getValue().cpus()));
  }

  private static boolean hasUnevenShares(Outcome outcome) {
    return outcome.ranks().values().stream()
        .collect(groupingBy(Outcome.Rank::host, mapping(rank -> rank.cpus().size(), toSet())))
        .values()
        .stream()
        .anyMatch(sizes -> sizes.size() > 1);
  }
}
