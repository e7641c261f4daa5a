package mpi;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Ends this process once an exception has doomed it, so that the launcher ends the job. Left alone,
 * a JVM lives while any ordinary thread does, and the other ranks would wait for ever.
 */
final class RankFailure implements Thread.UncaughtExceptionHandler {
  /** What the JVM itself exits with when {@code main} throws. */
  private static final int EXIT_CODE = 1;

  /** A hook may be saving work, or may be waiting for a thread that is stuck in MPI. */
  private static final Duration SHUTDOWN_HOOK_LIMIT = Duration.ofSeconds(10);

  private static final AtomicBoolean EXITING = new AtomicBoolean();

  private final Thread.@Nullable UncaughtExceptionHandler previous;
  private final boolean ofInitThread;

  private RankFailure(Thread.@Nullable UncaughtExceptionHandler previous, boolean ofInitThread) {
    this.previous = previous;
    this.ofInitThread = ofInitThread;
  }

  /**
   * Watches the calling thread, after any handler of the program's. A program that has a default
   * handler of its own has decided what the death of its other threads means.
   */
  static void watchThreads() {
    Thread self = Thread.currentThread();
    self.setUncaughtExceptionHandler(new RankFailure(self.getUncaughtExceptionHandler(), true));
    if (Thread.getDefaultUncaughtExceptionHandler() == null) {
      Thread.setDefaultUncaughtExceptionHandler(new RankFailure(null, false));
    }
  }

  static boolean isExiting() {
    return EXITING.get();
  }

  static void show(Thread thread, Throwable exception) {
    synchronized (System.err) {
      System.err.print("Exception in thread \"" + thread.getName() + "\" ");
      exception.printStackTrace();
    }
  }

  /** Starts the JVM's shutdown, on threads of its own, since a hook may wait for the caller. */
  static void exit() {
    if (!EXITING.compareAndSet(false, true)) {
      return;
    }
    Thread.ofPlatform().daemon().name("mpi-exit-limit").start(RankFailure::haltLater);
    Thread.ofPlatform().daemon(false).name("mpi-exit").start(() -> System.exit(EXIT_CODE));
  }

  /** Ends the process without waiting for shutdown hooks. */
  static void halt() {
    Runtime.getRuntime().halt(EXIT_CODE);
  }

  @Override
  public void uncaughtException(Thread thread, Throwable exception) {
    try {
      if (previous == null) {
        show(thread, exception);
      } else {
        previous.uncaughtException(thread, exception);
      }
    } finally {
      if (ofInitThread || (Lifecycle.isRunning() && isNeeded(thread))) {
        exitOrHalt();
      }
    }
  }

  /** Background threads of libraries die without harm to the job. */
  private static boolean isNeeded(Thread thread) {
    return !thread.isDaemon() || CallingThread.ifKnown() != null;
  }

  private static void exitOrHalt() {
    try {
      exit();
    } catch (OutOfMemoryError noThread) {
      halt();
    }
  }

  private static void haltLater() {
    try {
      Thread.sleep(SHUTDOWN_HOOK_LIMIT);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    halt();
  }
}
