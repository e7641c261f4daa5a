package org.jmpirun.gpu.peers;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Polls a condition: at first by spinning, for latency, and later leaving the core to others. */
final class SpinWait {
  private static final long SPIN_NANOS = 50_000;
  private static final long YIELD_NANOS = 50_000_000;
  private static final long NAP_NANOS = 100_000;
  private static final long CHECK_EVERY_NANOS = 1_000_000;

  private SpinWait() {}

  /**
   * Returns false if the limit passes first.
   *
   * @param check runs now and then during a long wait, and may throw to end it
   */
  static boolean await(BooleanSupplier condition, Duration limit, Runnable check) {
    long start = System.nanoTime();
    long checked = 0;
    while (!condition.getAsBoolean()) {
      long waited = System.nanoTime() - start;
      if (waited - checked > CHECK_EVERY_NANOS) {
        checked = waited;
        check.run();
        if (waited > limit.toNanos()) {
          return condition.getAsBoolean();
        }
      }
      if (waited < SPIN_NANOS) {
        Thread.onSpinWait();
      } else {
        pause(waited);
      }
    }
    return true;
  }

  @SuppressWarnings("ThreadPriorityCheck") // A nap this early would stall MPI's transfers.
  private static void pause(long waited) {
    if (waited < YIELD_NANOS) {
      Thread.yield();
    } else {
      LockSupport.parkNanos(NAP_NANOS);
    }
  }
}
