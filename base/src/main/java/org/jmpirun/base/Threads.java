package org.jmpirun.base;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Starts and waits for threads that nobody interrupts. */
public final class Threads {
  private Threads() {}

  /** Starts a thread that does not keep the JVM alive. */
  public static Thread start(String name, Runnable work) {
    return Thread.ofPlatform().name(name).daemon().start(work);
  }

  public static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** Says whether the thread ended in time. */
  public static boolean join(Thread thread, Duration limit) {
    try {
      return thread.join(limit);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** Waits on a monitor that the caller holds, and says whether the condition came true in time. */
  public static boolean await(Object monitor, BooleanSupplier condition, long millis) {
    long start = System.nanoTime();
    try {
      while (!condition.getAsBoolean()) {
        long left = millis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        if (left <= 0) {
          return false;
        }
        monitor.wait(left);
      }
      return true;
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private static IllegalStateException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IllegalStateException(cause);
  }
}
