package org.jmpirun.launcher.loop;

import java.time.Duration;
import java.time.Instant;

/** The clock of code that runs on an {@link EventLoop}. Tests hand in one that they advance. */
public interface Timers {
  /** The time of day, for people to read. It may jump, so no delay depends on it. */
  Instant now();

  /** Runs the task on the loop, later. Only the loop's own thread may call this. */
  void after(Duration delay, Runnable task);
}
