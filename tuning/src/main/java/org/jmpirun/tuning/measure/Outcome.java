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
   */
  record Timings(Map<Cell, Double> seconds, double control, double cpuShare, double coreDistance)
      implements Outcome {
    public static Timings ofProgram(double seconds) {
      return new Timings(Map.of(Cell.PROGRAM, seconds), 1, 1, 0);
    }

    public double of(Cell cell) {
      return seconds.getOrDefault(cell, Double.NaN);
    }

    /** Of the geometric mean of the cells' times. */
    public double logarithm(List<Cell> cells) {
      return cells.stream().mapToDouble(cell -> Math.log(of(cell))).average().orElse(0);
    }
  }

  /** It crashed, hung or miscomputed. The reason continues a sentence that starts with "it". */
  record Failure(String reason) implements Outcome {}
}
