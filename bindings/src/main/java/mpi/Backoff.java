package mpi;

import java.util.concurrent.locks.LockSupport;

/** Paces a thread that polls, so that it leaves the CPU to the program and delays it little. */
final class Backoff {
  /** A pause is this fraction of the wait so far, which bounds the delay that it adds. */
  private static final int PAUSE_DIVISOR = 16;

  private static final long SHORTEST_PAUSE_NANOS = 10_000;
  private static final long LONGEST_PAUSE_NANOS = 1_000_000;

  private long start = System.nanoTime();

  /** Notes that something happened. */
  void reset() {
    start = System.nanoTime();
  }

  /** Pauses, unless the thread is unparked. */
  @SuppressWarnings("ThreadPriorityCheck") // A rank's threads often share one core.
  void pause() {
    long pause = Math.min((System.nanoTime() - start) / PAUSE_DIVISOR, LONGEST_PAUSE_NANOS);
    if (pause < SHORTEST_PAUSE_NANOS) {
      Thread.yield();
    } else {
      LockSupport.parkNanos(pause);
    }
  }
}
