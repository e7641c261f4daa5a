package org.jmpirun.base;

/**
 * Whoever would wait for ever if a thread died. It starts the thread, and hears of any exception
 * that escapes, so that it can end its work with that cause.
 */
@FunctionalInterface
public interface ThreadOwner {
  /** Called on the dying thread. */
  void threadDied(String name, Throwable cause);

  /** Starts a thread that does not keep the JVM alive. */
  default Thread startThread(String name, Runnable work) {
    return Threads.start(name, guard(name, work));
  }

  /** For work that runs on somebody else's thread, such as a timer's or a signal's. */
  default Runnable guard(String name, Runnable work) {
    return () -> {
      try {
        work.run();
      } catch (RuntimeException | Error cause) {
        threadDied(name, cause);
      }
    };
  }
}
