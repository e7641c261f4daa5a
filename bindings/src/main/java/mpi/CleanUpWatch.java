package mpi;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import mpi.ffi.LiveExceptions;
import org.jspecify.annotations.Nullable;

/**
 * Watches a waiting call that a thread makes while an exception is on its way out, as in {@code
 * finally { MPI.Finalize(); }}. If the other ranks make the same call it goes through. Otherwise it
 * would wait for ever and hide the exception, so the watch shows that and ends the rank.
 */
final class CleanUpWatch {
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** Opening, flushing or closing a file can be slow though every rank has come. */
  private static final Duration FURTHER_GRACE_FOR_FILES = Duration.ofSeconds(4);

  private final CountDownLatch returned = new CountDownLatch(1);
  private final Thread waiter = Thread.currentThread();
  private final Routine routine;
  private final PendingException pending;

  private CleanUpWatch(Routine routine, PendingException pending) {
    this.routine = routine;
    this.pending = pending;
  }

  /** A watch for the caller to stop, or null if all is well with its thread. */
  static @Nullable CleanUpWatch startIfFailing(Routine routine, CallingThread caller)
      throws MPIException {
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

  private static @Nullable CleanUpWatch look(Routine routine, CallingThread caller, long exceptions)
      throws MPIException {
    // A thread that first waits during the exit is a shutdown hook, and would only delay it.
    if (RankFailure.isExiting()
        && caller.exceptionsSeen == CallingThread.NEVER_SEEN
        && !routine.movesFileData()) {
      throw new MPIException("this rank is ending after an exception, and cannot wait for others");
    }
    PendingException pending = PendingException.onThisThread();
    if (pending == null) {
      caller.exceptionsSeen = exceptions;
      return null;
    }
    CleanUpWatch watch = new CleanUpWatch(routine, pending);
    Thread.ofPlatform().daemon().name("mpi-clean-up-watch").start(watch::watch);
    return watch;
  }

  private void watch() {
    if (returnsWithin(GRACE)) {
      return;
    }
    RankFailure.show(waiter, pending.exception());
    String waiting =
        "With that exception on its way out, the thread waits in MPI_"
            + routine
            + " for other ranks.";
    // No rank recovers from Finalize, and a slow write of a checkpoint is no hang.
    if (routine != Routine.Finalize && (pending.recovers() || routine.movesFileData())) {
      System.err.println(waiting + " The job goes on if they make the matching call.");
    } else if (!routine.concernsFile() || !returnsWithin(FURTHER_GRACE_FOR_FILES)) {
      System.err.println(waiting + " This rank ends now.");
      RankFailure.exit();
    }
  }

  private boolean returnsWithin(Duration time) {
    try {
      return returned.await(time.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }
}
