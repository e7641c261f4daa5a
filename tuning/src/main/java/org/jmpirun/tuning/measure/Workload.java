package org.jmpirun.tuning.measure;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jmpirun.tuning.file.TunedCollective;

/** What one job times. */
public record Workload(List<Cell> cells) {
  public static final List<TunedCollective> USUAL_COLLECTIVES =
      List.of(
          TunedCollective.ALLGATHER,
          TunedCollective.ALLREDUCE,
          TunedCollective.ALLTOALL,
          TunedCollective.BCAST,
          TunedCollective.REDUCE);

  /** Each rank has two buffers, and a host may have hundreds of ranks. */
  public static final int LARGEST_BUFFER = 64 << 20;

  public Workload {
    cells =
        cells.stream()
            .distinct()
            .sorted(Comparator.comparing(Cell::operation).thenComparingInt(Cell::bytes))
            .toList();
  }

  /** Leaves out the sizes whose buffers would be too large for this many ranks. */
  public static Workload of(List<TunedCollective> collectives, List<Integer> sizes, int ranks) {
    return new Workload(
            collectives.stream()
                .flatMap(
                    collective ->
                        (collective == TunedCollective.BARRIER ? Stream.of(0) : sizes.stream())
                            .map(bytes -> Cell.of(collective, bytes)))
                .toList())
        .only(cell -> fits(cell, ranks));
  }

  public static boolean fits(Cell cell, int ranks) {
    long blocks =
        cell.collective().filter(TunedCollective::hasBlockPerRank).isPresent() ? ranks : 1;
    return cell.bytes() * blocks <= LARGEST_BUFFER;
  }

  public Workload only(Predicate<Cell> wanted) {
    return new Workload(cells.stream().filter(wanted).toList());
  }

  public List<TunedCollective> collectives() {
    return cells.stream().flatMap(cell -> cell.collective().stream()).distinct().toList();
  }
}
