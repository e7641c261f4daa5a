package org.jmpirun.launcher.agent;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Tells whether the job's reader is what keeps the ranks' background processes from finishing. A
 * {@code tee} that was killed while it waits for the reader would lose a rank's last lines.
 */
final class Backpressure {
  /** More than a rank's pipes hold. A process that prints on past this has output of its own. */
  static final int BYTES_PER_PIPE = 512 << 10;

  /** A reader that keeps up takes less for any one write. */
  private static final Duration SHORTEST_DELAY = Duration.ofMillis(10);

  private final LongSupplier nanoClock;
  private boolean waiting;
  private long waitingSinceNanos;
  private long lastDelayNanos;
  private long allowedBytes;
  private boolean asked;
  private long bytesSinceAsked;

  Backpressure(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    lastDelayNanos = nanoClock.getAsLong() - Agent.LINGER.toNanos();
  }

  synchronized void addPipe() {
    allowedBytes += BYTES_PER_PIPE;
  }

  /** Says whether output now waits for the reader. */
  synchronized void setWaiting(boolean waits) {
    long now = noteDelay();
    waitingSinceNanos = waiting ? waitingSinceNanos : now;
    waiting = waits;
  }

  synchronized void passed(int bytes) {
    bytesSinceAsked += asked ? bytes : 0;
  }

  /** Whether it did so within {@link Agent#LINGER}. The first call starts the count of bytes. */
  synchronized boolean delaysOutput() {
    asked = true;
    return noteDelay() - lastDelayNanos < Agent.LINGER.toNanos() && bytesSinceAsked < allowedBytes;
  }

  private long noteDelay() {
    long now = nanoClock.getAsLong();
    if (waiting && now - waitingSinceNanos >= SHORTEST_DELAY.toNanos()) {
      lastDelayNanos = now;
    }
    return now;
  }
}
