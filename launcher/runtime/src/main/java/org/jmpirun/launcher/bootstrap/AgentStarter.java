package org.jmpirun.launcher.bootstrap;

import java.io.IOException;

/** Starts agents on the awaited hosts. */
public interface AgentStarter {
  /**
   * May take its time, and may return before the hosts have their outcomes.
   *
   * @throws IOException if no further host can be started
   */
  void start(PendingHosts pending) throws IOException;

  String describe();

  /** Ends what was started on this side, in bounded time. */
  void close();
}
