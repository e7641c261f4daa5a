package org.jmpirun.launcher.job.console;

import java.io.IOException;
import java.util.function.Consumer;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.posix.Signal;

/** Where a job's signals come from. */
public interface SignalSource {
  /**
   * Passes each signal to the listener, on any thread.
   *
   * @return what ends that
   */
  Runnable subscribe(Consumer<Signal> listener, ThreadOwner threads) throws IOException;

  /** The ranks have stopped for a SIGTSTP. Stops the head too, until it is resumed. */
  default void suspend() {}
}
