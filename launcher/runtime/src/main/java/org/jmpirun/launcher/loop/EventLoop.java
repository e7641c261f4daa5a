package org.jmpirun.launcher.loop;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.jmpirun.base.Threads;

/**
 * Runs the tasks that any thread posts, one at a time, so that the state they share needs no lock.
 */
public final class EventLoop implements Timers {
  private record Timer(long dueNanos, Runnable task) implements Comparable<Timer> {
    @Override
    public int compareTo(Timer other) {
      return Long.signum(dueNanos - other.dueNanos);
    }
  }

  private static final Duration LONGEST_DELAY = Duration.ofDays(36_500);

  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final Queue<Timer> timers = new PriorityQueue<>();

  public synchronized void post(Runnable task) {
    tasks.add(task);
    notifyAll();
  }

  @Override
  public Instant now() {
    return Instant.now();
  }

  @Override
  public void after(Duration delay, Runnable task) {
    long nanos = (delay.compareTo(LONGEST_DELAY) < 0 ? delay : LONGEST_DELAY).toNanos();
    timers.add(new Timer(System.nanoTime() + nanos, task));
  }

  /** Runs tasks on the caller's thread until one of them makes the condition true. */
  public void runUntil(BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      next().run();
      HeapTrimmer.collectIfGrown();
    }
  }

  private synchronized Runnable next() {
    while (true) {
      Timer timer = timers.peek();
      long nanos = timer == null ? Long.MAX_VALUE : timer.dueNanos - System.nanoTime();
      if (nanos <= 0) {
        return timers.remove().task;
      }
      if (Threads.await(this, () -> !tasks.isEmpty(), Math.ceilDiv(nanos, 1_000_000))) {
        return tasks.remove();
      }
    }
  }
}
