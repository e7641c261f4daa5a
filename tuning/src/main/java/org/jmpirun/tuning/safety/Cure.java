package org.jmpirun.tuning.safety;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jmpirun.faults.LibraryFault;
import org.jmpirun.faults.LibraryVersion;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;

/**
 * What keeps a job clear of a fault that it would meet under the library's defaults: the fault's
 * settings, and rules. A job gets these with any tuning file or none.
 *
 * @param rules they decide only where the file leaves the choice to the library
 */
public record Cure(LibraryFault fault, List<Rule> rules) {
  private static final long K = 1024;
  private static final long ANY_MORE = Range.ENDLESS;

  /** A cure may cost speed, so a job that can't meet its fault goes without. */
  public static List<Cure> forJob(
      LibraryVersion library, int ranks, boolean spansHosts, Set<Assumption> promised) {
    List<Cure> cures = new ArrayList<>();
    for (LibraryFault fault : LibraryFault.values()) {
      if (fault.affects(library)
          && canMeet(fault, ranks, spansHosts)
          && Hazard.promiseAgainst(fault).filter(promised::contains).isEmpty()) {
        List<Rule> rules =
            rulesAgainst(fault, ranks).stream().filter(r -> r.ranks().first() <= ranks).toList();
        if (!rules.isEmpty() || !fault.settings().isEmpty()) {
          cures.add(new Cure(fault, rules));
        }
      }
    }
    return cures;
  }

  private static boolean canMeet(LibraryFault fault, int ranks, boolean spansHosts) {
    return switch (fault) {
      case GRAPH_REORDERING_FAILS,
          HAN_IGNORES_DATATYPES,
          HAN_REDUCE_IGNORES_LOWER_BOUND,
          REDUCE_WRITES_NON_ROOT ->
          spansHosts;
      // The two algorithms that Open MPI has for 2 ranks send the same messages.
      case ALLGATHERV_SIZED_BY_OWN_TYPE -> ranks > 2;
      default -> true;
    };
  }

  /**
   * Open MPI's ranges are those in which coll_tuned_decision_fixed.c takes the faulty algorithm.
   */
  private static List<Rule> rulesAgainst(LibraryFault fault, int ranks) {
    return switch (fault) {
      case RING_IGNORES_LOWER_BOUND ->
          List.of(
              doubling(2, 3, 0, 7),
              doubling(2, 3, 4 * K, 8 * K - 1),
              rule(TunedCollective.ALLREDUCE, 2, 3, 16 * K, 256 * K - 1, "rabenseifner"),
              doubling(4, 7, 0, 15),
              doubling(16, 31, 0, 63),
              doubling(32, 63, 0, 127),
              doubling(2048, 4095, 2 * K, 4 * K - 1),
              doubling(4096, ANY_MORE, 2 * K, 16 * K - 1));
      case BCAST_SPLITS_BY_OWN_COUNT ->
          List.of(
              rule(TunedCollective.BCAST, 16, 31, K * K, ANY_MORE, "binomial"),
              rule(TunedCollective.BCAST, 256, 1023, 16 * K, 32 * K - 1, "knomial"),
              rule(TunedCollective.BCAST, 1024, 2047, 512 * K, ANY_MORE, "binomial"),
              rule(TunedCollective.BCAST, 2048, ANY_MORE, 256 * K, ANY_MORE, "binomial"));
      case REDUCE_WRITES_NON_ROOT ->
          bySize(TunedCollective.REDUCE, "binomial", 2 * K, "rabenseifner");
      case HIERARCHICAL_ALLREDUCE_CRASH ->
          bySize(TunedCollective.ALLREDUCE, "recursive_doubling", 2 * K, "rabenseifner");
      case BRUCK_ALLTOALL_MIXES_UP_TYPES ->
          List.of(
              new Rule(
                  TunedCollective.ALLTOALL, new Range(16, ANY_MORE), Range.ANY, "linear_sync"));
      case GATHER_MISHANDLES_DERIVED_TYPES ->
          List.of(rule(TunedCollective.GATHER, 2, ANY_MORE, 0, ANY_MORE, "binomial"));
      // As in MPICH, a ring takes over once the gathered blocks come to about 80 KiB.
      case ALLGATHER_MISHANDLES_MIXED_TYPES ->
          bySize(
              TunedCollective.ALLGATHER,
              Integer.bitCount(ranks) == 1 ? "recursive_doubling" : "bruck",
              80 * K / ranks,
              "ring");
      default -> List.of();
    };
  }

  private static List<Rule> bySize(
      TunedCollective collective, String small, long edge, String large) {
    return List.of(
        rule(collective, 2, ANY_MORE, 0, edge, small),
        rule(collective, 2, ANY_MORE, edge + 1, ANY_MORE, large));
  }

  private static Rule doubling(long fewestRanks, long mostRanks, long first, long last) {
    return rule(
        TunedCollective.ALLREDUCE, fewestRanks, mostRanks, first, last, "recursive_doubling");
  }

  private static Rule rule(
      TunedCollective collective,
      long fewestRanks,
      long mostRanks,
      long first,
      long last,
      String name) {
    return new Rule(collective, new Range(fewestRanks, mostRanks), new Range(first, last), name);
  }
}
