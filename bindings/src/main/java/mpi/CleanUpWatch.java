package mpi;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;
import mpi.ffi.LiveExceptions;
import org.jspecify.annotations.Nullable;

/**
 * Watches a waiting call that a thread makes while an exception is on its way out, as in {@code
 * finally { MPI.Finalize(); }}. If the other ranks make the same call it goes through. Otherwise it
 * would wait for ever and hide the exception, so the watch shows that and ends the rank.
 */
final class CleanUpWatch {
  private static final long GRACE_SECONDS = 1;

  private final CountDownLatch returned = new CountDownLatch(1);

  private CleanUpWatch(Runnable ifStuck) {
    Thread.ofPlatform().daemon().name("mpi-clean-up-watch").start(() -> watch(ifStuck));
  }

  /** A watch for the caller to stop, or null if all is well with its thread. */
  static @Nullable CleanUpWatch startIfFailing(Routine routine, CallingThread caller) {
    long exceptions = LiveExceptions.created();
    // An exception may have been made long before it is thrown, so rare calls always look.
    boolean mustLook =
        exceptions != caller.exceptionsSeen
            || routine == Routine.Finalize
            || routine == Routine.Win_free
            || routine == Routine.File_close;
    return mustLook ? look(routine, caller, exceptions) : null;
  }

  void stop() {
    returned.countDown();
  }

  private static @Nullable CleanUpWatch look(
      Routine routine, CallingThread caller, long exceptions) {
    if (RankFailure.isExiting() && !routine.movesFileData()) {
      return new CleanUpWatch(RankFailure::halt);
    }
    PendingException pending = PendingException.onThisThread();
    if (pending == null) {
      caller.exceptionsSeen = exceptions;
      return null;
    }
    // No rank recovers from Finalize, and a slow write of a checkpoint is no hang.
    boolean doomed =
        routine == Routine.Finalize || !(pending.recovers() || routine.movesFileData());
    return new CleanUpWatch(() -> report(routine, caller.thread, pending.exception(), doomed));
  }

  private void watch(Runnable ifStuck) {
    try {
      if (!returned.await(GRACE_SECONDS, SECONDS)) {
        ifStuck.run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void report(Routine routine, Thread thread, Throwable exception, boolean doomed) {
    RankFailure.show(thread, exception);
    System.err.println(
        "With that exception on its way out, the thread waits in MPI_"
            + routine
            + " for other ranks. "
            + (doomed
                ? "This rank ends now."
                : "The job goes on if they make the matching call; else call abort instead."));
    if (doomed) {
      RankFailure.exit();
    }
  }
}
