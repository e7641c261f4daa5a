package org.jmpirun.tuning.translate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;

/**
 * Writes {@code I_MPI_ADJUST_*} variables. Whatever its manual says, Intel MPI 2021 fills a gap
 * between two ranges with the next range's algorithm, and ignores all ranges once one has an
 * {@code @RANKS} condition. So the ranges leave no gap, and name no ranks.
 */
final class IntelDialect extends Dialect {
  @Override
  public boolean keepsOwnChoiceBetweenRules() {
    return false;
  }

  @Override
  Optional<String> nativeName(TunedCollective collective, String algorithm) {
    return position(
        algorithm,
        switch (collective) {
          case ALLGATHER -> "recursive_doubling bruck ring";
          case ALLREDUCE -> "recursive_doubling rabenseifner reduce_bcast hierarchical - - - ring";
          case ALLTOALL -> "bruck linear pairwise";
          case BARRIER -> "dissemination recursive_doubling";
          case BCAST -> "binomial scatter_allgather scatter_ring hierarchical - - - knomial";
          case GATHER, SCATTER -> "binomial";
          case REDUCE -> "- binomial - hierarchical rabenseifner";
        });
  }

  @Override
  List<String> userOverrides(TunedCollective collective) {
    return List.of(variable(collective), variable(collective) + "_LIST");
  }

  @Override
  void express(Map<TunedCollective, List<Rule>> rules, Draft draft) {
    rules.forEach(
        (collective, itsRules) -> {
          List<Band> bands =
              Band.of(itsRules, draft.target().ranks()).stream()
                  .filter(band -> band.firstByte() <= Integer.MAX_VALUE)
                  .toList();
          applyToAllCommunicators(
              itsRules, bands, "takes one set of rules for all communicators", draft);
          if (Band.anyRule(bands)) {
            adjust(collective, bands, draft);
          }
        });
  }

  private void adjust(TunedCollective collective, List<Band> bands, Draft draft) {
    StringJoiner entries = new StringJoiner(";");
    for (int i = 0; i < bands.size(); i++) {
      Band band = bands.get(i);
      String sizes =
          i + 1 == bands.size()
              ? ""
              : ":" + band.firstByte() + "-" + (bands.get(i + 1).firstByte() - 1);
      entries.add(band.rule().map(this::nativeName).orElse("0") + sizes);
    }
    draft.set(variable(collective), entries.toString());
    if (bands.stream().anyMatch(band -> band.rule().isEmpty())) {
      draft.caveat(
          "Where no ["
              + collective
              + "] rule matches, Intel MPI uses a plain default, not its own tuning");
    }
  }

  private static String variable(TunedCollective collective) {
    return "I_MPI_ADJUST_" + collective.name();
  }
}
