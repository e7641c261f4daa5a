package org.jmpirun.tuning.measure;

import java.util.Locale;

/**
 * Where the ranks' cores were during a job. A hypervisor moves virtual CPUs from second to second,
 * and between cores that share no cache, small messages take twice as long and other settings win.
 */
public enum Cores {
  NEAR,
  FAR;

  /** A round trip between caches takes several times as long as one within a cache. */
  private static final double FARTHER = 2;

  /** Where some job's distance is unknown, and so the shortest is 0, all count as alike. */
  static Cores at(double roundTrip, double shortestSeen) {
    return shortestSeen > 0 && roundTrip > FARTHER * shortestSeen ? FAR : NEAR;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT) + " cores";
  }
}
