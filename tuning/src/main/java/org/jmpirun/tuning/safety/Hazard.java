package org.jmpirun.tuning.safety;

import java.util.Optional;
import java.util.Set;
import org.jmpirun.faults.LibraryFault;
import org.jmpirun.faults.LibraryVersion;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.TunedCollective;

/**
 * How a rule would break a legal program.
 *
 * @param promise what rules such programs out, if anything does
 */
public record Hazard(Rule rule, LibraryFault fault, Optional<Assumption> promise) {

  /** Empty for a rule that is safe on this library, whatever the program. */
  public static Optional<Hazard> of(Rule rule, LibraryVersion library) {
    for (LibraryFault fault : LibraryFault.values()) {
      if (triggers(rule, fault) && fault.affects(library)) {
        return Optional.of(new Hazard(rule, fault, promiseAgainst(fault)));
      }
    }
    return Optional.empty();
  }

  /** Whether the rule is safe for a program that keeps these promises. */
  public boolean isRuledOutBy(Set<Assumption> promised) {
    return promise.filter(promised::contains).isPresent();
  }

  /** What a program must keep to so that it never meets the fault. */
  public static Optional<Assumption> promiseAgainst(LibraryFault fault) {
    return switch (fault) {
      case RULE_REORDERS_OPERANDS, RULE_RING_CORRUPTS_MEMORY -> Optional.of(Assumption.COMMUTATIVE);
      case RULE_SPLITS_BY_OWN_COUNT,
          BCAST_SPLITS_BY_OWN_COUNT,
          BRUCK_ALLTOALL_MIXES_UP_TYPES,
          ALLGATHERV_SPLITS_BY_OWN_TYPE,
          ALLGATHERV_SIZED_BY_OWN_TYPE,
          HAN_IGNORES_DATATYPES,
          ALLGATHER_MISHANDLES_MIXED_TYPES ->
          Optional.of(Assumption.LIKE_DATATYPES);
      default -> Optional.empty();
    };
  }

  @Override
  public String toString() {
    return (rule + ": " + fault.fault())
        + promise.map(needed -> ". It needs --assume " + needed).orElse("");
  }

  private static boolean triggers(Rule rule, LibraryFault fault) {
    TunedCollective collective = rule.collective();
    return switch (fault) {
      case REDUCE_WRITES_NON_ROOT ->
          collective == TunedCollective.REDUCE && rule.algorithm().equals("hierarchical");
      case BRUCK_ALLTOALL_MIXES_UP_TYPES ->
          collective == TunedCollective.ALLTOALL
              && rule.algorithm().equals("bruck")
              // With other bytes, no promise makes the rule safe.
              && rule.bytes().equals(Range.ANY);
      case HIERARCHICAL_ALLREDUCE_CRASH ->
          collective == TunedCollective.ALLREDUCE && rule.algorithm().equals("hierarchical");
      case RULE_RING_CORRUPTS_MEMORY ->
          collective == TunedCollective.ALLREDUCE && rule.algorithm().equals("ring");
      case RULE_SIZED_BY_UNUSED_ARGUMENT ->
          collective.hasBlockPerRank() && !rule.bytes().equals(Range.ANY);
      case RULE_NEEDS_TWO_RANKS ->
          rule.algorithm().equals("two_proc")
              && (collective.hasBlockPerRank() || !rule.ranks().equals(new Range(2, 2)));
      case RULE_SPARBIT_USES_SEND_COUNT -> rule.algorithm().equals("sparbit");
      case RULE_REORDERS_OPERANDS -> reordersOperands(rule);
      case RULE_SPLITS_BY_OWN_COUNT -> splitsByOwnCount(rule);
      default -> false;
    };
  }

  private static boolean reordersOperands(Rule rule) {
    return switch (rule.collective() + " " + rule.algorithm()) {
      case "allreduce ring",
          "allreduce segmented_ring",
          "reduce chain",
          "reduce pipeline",
          "reduce binary_tree",
          "reduce binomial" ->
          true;
      default -> false;
    };
  }

  /** A reduction is never at risk, since MPI requires one count and datatype on all its ranks. */
  private static boolean splitsByOwnCount(Rule rule) {
    return switch (rule.collective() + " " + rule.algorithm()) {
      case "bcast split_binary_tree", "bcast scatter_allgather", "bcast scatter_ring" -> true;
      case "bcast chain",
          "bcast pipeline",
          "bcast binary_tree",
          "bcast binomial",
          "bcast knomial",
          "gather linear_sync" ->
          rule.segment() != 0;
      default -> false;
    };
  }
}
