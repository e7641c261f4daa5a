package org.jmpirun.launcher.loop;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.TreeMap;

/** A clock that moves only when a test says so. */
public final class ManualTimers implements Timers {
  private final TreeMap<Instant, Queue<Runnable>> due = new TreeMap<>();
  private Instant now = Instant.EPOCH;

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public void after(Duration delay, Runnable task) {
    due.computeIfAbsent(now.plus(delay), _ -> new ArrayDeque<>()).add(task);
  }

  /** Runs the tasks that fall due on the way, each at its own time. */
  public void pass(long millis) {
    Instant end = now.plusMillis(millis);
    while (!due.isEmpty() && !due.firstKey().isAfter(end)) {
      now = due.firstKey();
      due.pollFirstEntry().getValue().forEach(Runnable::run);
    }
    now = end;
  }
}
