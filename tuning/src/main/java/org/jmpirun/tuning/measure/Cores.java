package org.jmpirun.tuning.measure;

import java.util.Locale;

/**
 * Where the ranks' cores were during a job. A hypervisor moves virtual CPUs from second to second,
 * and between cores that share no cache, small messages take twice as long and other settings win.
 */
public enum Cores {
  NEAR,
  FAR;

  /** Round trips within one cache differ by up to twice; between caches they take 4 to 5 times. */
  private static final double FARTHER = 3;

  /** Where some job's distance is unknown, and so the shortest is 0, all count as alike. */
  static Cores at(double roundTrip, double shortestSeen) {
    return shortestSeen > 0 && roundTrip > FARTHER * shortestSeen ? FAR : NEAR;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT) + " cores";
  }
}
