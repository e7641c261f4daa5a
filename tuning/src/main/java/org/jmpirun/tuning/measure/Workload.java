package org.jmpirun.tuning.measure;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jmpirun.tuning.file.TunedCollective;

/** The collectives that one job times, each with its sizes in bytes. */
public record Workload(Map<TunedCollective, List<Integer>> sizes) {
  public static final List<TunedCollective> USUAL_COLLECTIVES =
      List.of(
          TunedCollective.ALLGATHER,
          TunedCollective.ALLREDUCE,
          TunedCollective.ALLTOALL,
          TunedCollective.BCAST,
          TunedCollective.REDUCE);

  /** Each rank has two buffers, and a host may have hundreds of ranks. */
  public static final int LARGEST_BUFFER = 64 << 20;

  /** Leaves out the sizes whose buffers would be too large for this many ranks. */
  public static Workload of(List<TunedCollective> collectives, List<Integer> sizes, int ranks) {
    Map<TunedCollective, List<Integer>> fitting = new EnumMap<>(TunedCollective.class);
    for (TunedCollective collective : collectives) {
      long blocks = collective.hasBlockPerRank() ? ranks : 1;
      List<Integer> own =
          collective == TunedCollective.BARRIER
              ? List.of(0)
              : sizes.stream()
                  .filter(n -> n * blocks <= LARGEST_BUFFER)
                  .sorted()
                  .distinct()
                  .toList();
      if (!own.isEmpty()) {
        fitting.put(collective, own);
      }
    }
    return new Workload(fitting);
  }

  public Workload only(Predicate<Cell> wanted) {
    Map<TunedCollective, List<Integer>> kept = new EnumMap<>(sizes);
    kept.replaceAll(
        (collective, all) ->
            all.stream().filter(n -> wanted.test(Cell.of(collective, n))).toList());
    return new Workload(kept);
  }

  public List<Cell> cells() {
    return sizes.entrySet().stream()
        .flatMap(entry -> entry.getValue().stream().map(bytes -> Cell.of(entry.getKey(), bytes)))
        .toList();
  }
}
