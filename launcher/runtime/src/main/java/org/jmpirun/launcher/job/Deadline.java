package org.jmpirun.launcher.job;

import java.time.Duration;

/** A job's time limit. It runs from before the first host is contacted, and only once. */
record Deadline(Duration limit, long startNanos) {
  static Deadline startingNow(Duration limit) {
    return new Deadline(limit, System.nanoTime());
  }

  /** Negative once it has passed. */
  Duration remaining() {
    return limit.minusNanos(System.nanoTime() - startNanos);
  }
}
