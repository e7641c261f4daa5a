package org.jmpirun.tuning.translate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;

/**
 * Forces algorithms with MPICH's control variables, which hold one per collective. MPICH's JSON
 * file has size ranges, but replaces all of the version's built-in choices and has no fallback.
 */
final class MpichDialect extends Dialect {
  private final int majorVersion;

  MpichDialect(int majorVersion) {
    this.majorVersion = majorVersion;
  }

  @Override
  public boolean hasSizeRanges(TunedCollective collective) {
    return false;
  }

  @Override
  Optional<String> nativeName(TunedCollective collective, String algorithm) {
    return Optional.ofNullable(
        switch (collective + " " + algorithm) {
          case "allgather recursive_doubling",
              "allgather ring",
              "allreduce recursive_doubling",
              "alltoall pairwise",
              "bcast binomial",
              "gather binomial",
              "reduce binomial",
              "scatter binomial" ->
              algorithm;
          case "allgather bruck", "alltoall bruck" -> "brucks";
          case "allreduce hierarchical", "bcast hierarchical", "reduce hierarchical" -> "smp";
          case "allreduce rabenseifner" -> "reduce_scatter_allgather";
          case "allreduce ring" -> majorVersion >= 5 ? algorithm : null;
          case "alltoall linear_sync" -> "scattered";
          case "barrier dissemination" -> majorVersion >= 5 ? "k_dissemination" : null;
          case "bcast scatter_allgather" -> "scatter_recursive_doubling_allgather";
          case "bcast scatter_ring" -> "scatter_ring_allgather";
          case "reduce rabenseifner" -> "reduce_scatter_gather";
          default -> null;
        });
  }

  @Override
  List<String> userOverrides(TunedCollective collective) {
    String name = collective.name() + "_INTRA_ALGORITHM";
    return List.of(
        "MPIR_CVAR_" + name, "MPICH_" + name, "MPIR_CVAR_COLL_SELECTION_TUNING_JSON_FILE");
  }

  @Override
  void express(Map<TunedCollective, List<Rule>> rules, Draft draft) {
    rules.forEach(
        (collective, itsRules) -> {
          List<Band> bands = Band.of(itsRules, draft.target().ranks());
          List<Band> single = bands.size() == 1 ? bands : List.of();
          applyToAllCommunicators(
              itsRules, single, "takes one algorithm for all sizes and communicators", draft);
          single.forEach(band -> band.rule().ifPresent(rule -> force(rule, draft)));
        });
  }

  /** Across hosts the ch4 device composes a collective of its own, which hides the algorithm. */
  private void force(Rule rule, Draft draft) {
    draft.set(userOverrides(rule.collective()).getFirst(), nativeName(rule));
    String device = "MPIR_CVAR_" + rule.collective().name() + "_DEVICE_COLLECTIVE";
    List<String> choosers = List.of(device, "MPIR_CVAR_DEVICE_COLLECTIVES");
    String ours = "Turning off MPICH's own hierarchical " + rule.collective();
    if (draft.target().spansHosts() && !draft.yieldsToUser(ours, choosers)) {
      draft.set(device, "0");
      draft.caveat(ours + ", so that the rule applies across hosts");
    }
  }
}
