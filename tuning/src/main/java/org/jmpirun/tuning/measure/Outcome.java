package org.jmpirun.tuning.measure;

import java.util.List;
import java.util.Map;

/** How one job went. */
public sealed interface Outcome {
  /**
   * It ran, and its results were right.
   *
   * @param control the mean seconds of point-to-point exchanges in the same job
   * @param cpuShare the smallest share of a CPU that a rank had; 1 where that is unknown
   * @param coreDistance the seconds of a cache line's round trip between two ranks; see {@link
   *     Cores}
   * @param weights what each cell's time counts for in a sum; empty to count all cells alike
   */
  record Timings(
      Map<Cell, Double> seconds,
      double control,
      double cpuShare,
      double coreDistance,
      Map<Cell, Double> weights)
      implements Outcome {
    public Timings(
        Map<Cell, Double> seconds, double control, double cpuShare, double coreDistance) {
      this(seconds, control, cpuShare, coreDistance, Map.of());
    }

    public static Timings ofProgram(double seconds) {
      return new Timings(Map.of(Cell.PROGRAM, seconds), 1, 1, 0);
    }

    public double of(Cell cell) {
      return seconds.getOrDefault(cell, Double.NaN);
    }

    public Timings weighted(Map<Cell, Double> factors) {
      return new Timings(seconds, control, cpuShare, coreDistance, factors);
    }

    /** Of the geometric mean of the cells' times or, with weights, of their weighted sum. */
    public double logarithm(List<Cell> cells) {
      if (weights.isEmpty() || cells.isEmpty()) {
        return cells.stream().mapToDouble(cell -> Math.log(of(cell))).average().orElse(0);
      }
      return Math.log(
          cells.stream().mapToDouble(cell -> weights.getOrDefault(cell, 0.0) * of(cell)).sum());
    }
  }

  /** It crashed, hung or miscomputed. The reason continues a sentence that starts with "it". */
  record Failure(String reason) implements Outcome {}
}
