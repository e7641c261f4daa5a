package org.jmpirun.tuning.search;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Outcome.Timings;

/**
 * The calls that one program makes.
 *
 * @param shares the part of the program's time that each takes
 */
public record CallMix(Map<Cell, Double> shares) {
  /** A call with less than this part of the mix would only make every job longer. */
  private static final double LEAST_PART = 0.01;

  /** For a cell that is timed though the program doesn't use it. */
  private static final double TOKEN_SHARE = 1e-9;

  /** Makes one cell of those that one rule would cover, at a size that the timer can run. */
  public static CallMix of(Map<Cell, Double> calls) {
    Map<List<Object>, Cell> longestInBand = new HashMap<>();
    Map<Cell, Double> shares = new HashMap<>();
    for (Cell call : new CallMix(calls).longestFirst()) {
      Cell cell =
          longestInBand.computeIfAbsent(
              List.of(call.operation(), SizeBands.among(SizeBands.WIDE, call.bytes())),
              _ -> new Cell(call.operation(), SizeBands.timeable(call.bytes())));
      shares.merge(cell, calls.getOrDefault(call, 0.0), Double::sum);
    }
    CallMix all = new CallMix(shares);
    double least = LEAST_PART * all.total();
    return all.only(cell -> all.share(cell) > least);
  }

  public double share(Cell cell) {
    return shares.getOrDefault(cell, TOKEN_SHARE);
  }

  public double total() {
    return shares.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  public List<Cell> longestFirst() {
    return shares.keySet().stream()
        .sorted(comparingDouble(this::share).reversed().thenComparing(Cell::describe))
        .toList();
  }

  CallMix only(Predicate<Cell> wanted) {
    return new CallMix(shares.keySet().stream().filter(wanted).collect(toMap(c -> c, this::share)));
  }

  /** What turns each cell's time into its share of the program's, in a job like this one. */
  Map<Cell, Double> weights(Timings reference) {
    return reference.seconds().keySet().stream()
        .collect(toMap(cell -> cell, cell -> share(cell) / reference.of(cell)));
  }
}
