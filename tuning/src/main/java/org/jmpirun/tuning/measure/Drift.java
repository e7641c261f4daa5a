package org.jmpirun.tuning.measure;

import java.util.Collection;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.hipparchus.stat.regression.SimpleRegression;
import org.jmpirun.tuning.measure.Outcome.Timings;

/**
 * Takes the machine's drift out of timings, by a yardstick that no entrant affects. A neighbour
 * that doubles the time of small messages may leave large ones alone, so how far the cells follow
 * the yardstick is learnt from each entrant's repeated jobs.
 */
final class Drift {
  private Drift() {}

  /** The logarithm of a job's time for the cells, as if the machine had been steady. */
  static ToDoubleFunction<Timings> removed(
      Collection<List<Timings>> entrants, ToDoubleFunction<Timings> yardstick, List<Cell> cells) {
    ToDoubleFunction<Timings> time = run -> run.logarithm(cells);
    ToDoubleFunction<Timings> drift = run -> Math.log(yardstick.applyAsDouble(run));
    SimpleRegression fit = new SimpleRegression(false);
    for (List<Timings> runs : entrants) {
      double usualDrift = runs.stream().mapToDouble(drift).average().orElse(0);
      double usualTime = runs.stream().mapToDouble(time).average().orElse(0);
      for (Timings run : runs) {
        fit.addData(drift.applyAsDouble(run) - usualDrift, time.applyAsDouble(run) - usualTime);
      }
    }
    // With one job each there is nothing to learn from.
    double slope = Double.isNaN(fit.getSlope()) ? 1 : Math.clamp(fit.getSlope(), 0, 1);
    return run -> time.applyAsDouble(run) - slope * drift.applyAsDouble(run);
  }
}
