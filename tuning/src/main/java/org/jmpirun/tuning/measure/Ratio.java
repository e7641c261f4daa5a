package org.jmpirun.tuning.measure;

import java.util.Locale;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;

/** One candidate's time over another's, with its confidence interval. Below 1 is faster. */
public record Ratio(double estimate, double low, double high) {
  /** High, because a comparison holds many ratios and a search tries many candidates. */
  public static final int CONFIDENCE_PERCENT = 99;

  /** Smaller differences come and go with the layout of memory, however well they repeat. */
  private static final double MARGIN = 1.02;

  private static final double USELESS_WIDTH = 100;

  /** Student's interval over paired rounds. One round gives an endless interval. */
  static Ratio ofLogarithms(double[] rounds) {
    DescriptiveStatistics sample = new DescriptiveStatistics(rounds);
    double halfWidth = Double.POSITIVE_INFINITY;
    if (rounds.length > 1) {
      double quantile = 0.5 + CONFIDENCE_PERCENT / 200.0;
      double t = new TDistribution(rounds.length - 1).inverseCumulativeProbability(quantile);
      halfWidth = t * sample.getStandardDeviation() / Math.sqrt(rounds.length);
    }
    double mean = sample.getMean();
    return new Ratio(Math.exp(mean), Math.exp(mean - halfWidth), Math.exp(mean + halfWidth));
  }

  public boolean isFaster() {
    return high < 1 / MARGIN;
  }

  public boolean isSlower() {
    return low > MARGIN;
  }

  /** Whether more rounds could not show it to be faster. */
  boolean rulesOutAGain() {
    return low > 1 / MARGIN;
  }

  public boolean differs() {
    return isFaster() || isSlower();
  }

  public String verdict() {
    return isFaster() ? "faster" : isSlower() ? "slower" : "no measurable difference";
  }

  @Override
  public String toString() {
    return high > USELESS_WIDTH * estimate
        ? String.format(Locale.ROOT, "%.2f (too few rounds to tell)", estimate)
        : String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", estimate, low, high);
  }
}
