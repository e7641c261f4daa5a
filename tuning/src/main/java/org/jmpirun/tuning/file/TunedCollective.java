package org.jmpirun.tuning.file;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The operations that rules can cover, each with our names for its algorithms. */
public enum TunedCollective {
  ALLGATHER("linear bruck recursive_doubling ring neighbor two_proc sparbit"),
  ALLREDUCE("linear reduce_bcast recursive_doubling ring segmented_ring rabenseifner hierarchical"),
  ALLTOALL("linear pairwise bruck linear_sync two_proc"),
  BARRIER("linear double_ring recursive_doubling dissemination two_proc tree"),
  BCAST(
      "linear chain pipeline split_binary_tree binary_tree binomial knomial scatter_allgather"
          + " scatter_ring hierarchical"),
  GATHER("linear binomial linear_sync"),
  REDUCE("linear chain pipeline binary_tree binomial in_order_binary rabenseifner hierarchical"),
  SCATTER("linear binomial linear_nb");

  private final String algorithms;

  TunedCollective(String algorithms) {
    this.algorithms = algorithms;
  }

  public static Optional<TunedCollective> named(String name) {
    return Stream.of(values()).filter(c -> c.toString().equalsIgnoreCase(name)).findFirst();
  }

  public List<String> algorithms() {
    return List.of(algorithms.split(" ", -1));
  }

  /** Whether a buffer holds a block of the stated bytes for every rank. */
  public boolean hasBlockPerRank() {
    return switch (this) {
      case ALLGATHER, ALLTOALL, GATHER, SCATTER -> true;
      case ALLREDUCE, BARRIER, BCAST, REDUCE -> false;
    };
  }

  /** The name of its section. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
