package org.jmpirun.mpj.api;

import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Waits for what no single call of the library can wait for. */
final class Polling {
  /** A pause is this fraction of the wait so far, which bounds the delay that it adds. */
  private static final int PAUSE_DIVISOR = 64;

  private static final long SHORTEST_PAUSE_NANOS = 100_000;
  private static final long LONGEST_PAUSE_NANOS = 1_000_000;

  /** A long message needs many polls to advance. */
  private static final int POLLS_PER_PAUSE = 64;

  private Polling() {}

  /** Asks until the answer is not null. */
  @SuppressWarnings("ThreadPriorityCheck") // MPJ programs often have more ranks than cores.
  static <T> T until(Supplier<@Nullable T> attempt) {
    long start = System.nanoTime();
    for (int polls = 1; ; polls++) {
      T answer = attempt.get();
      if (answer != null) {
        return answer;
      }
      if (polls % POLLS_PER_PAUSE == 0) {
        long pause = (System.nanoTime() - start) / PAUSE_DIVISOR;
        if (pause < SHORTEST_PAUSE_NANOS) {
          Thread.yield();
        } else {
          LockSupport.parkNanos(Math.min(pause, LONGEST_PAUSE_NANOS));
        }
      }
    }
  }
}
