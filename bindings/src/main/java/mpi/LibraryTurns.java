package mpi;

import java.util.concurrent.atomic.AtomicInteger;
import mpi.ffi.BackgroundThread;
import mpi.ffi.Constant;

/**
 * Who is in a library that takes one thread at a time. A second thread of the program's is refused.
 * The program and a {@link BackgroundThread} wait for each other.
 */
final class LibraryTurns {
  private static final int FREE = 0;
  private static final int BY_PROGRAM = 1;
  private static final int BY_BACKGROUND = 2;

  private static final AtomicInteger OCCUPIED = new AtomicInteger();
  private static final AtomicInteger WAITERS = new AtomicInteger();

  private LibraryTurns() {}

  static void take(Routine routine, CallingThread caller) throws MPIException {
    if (BackgroundThread.hasTasks()
        || caller.inBackground
        || !OCCUPIED.compareAndSet(FREE, BY_PROGRAM)) {
      takeAmongOthers(routine, caller);
    }
  }

  static void release(CallingThread caller) {
    caller.sharesTurn = false;
    OCCUPIED.lazySet(FREE);
  }

  /** Between two polls, lets a thread that waits for the library make its call. */
  static void share(CallingThread caller) {
    if (!caller.sharesTurn || WAITERS.get() == 0) {
      return;
    }
    OCCUPIED.set(FREE);
    Backoff backoff = new Backoff();
    while (WAITERS.get() > 0 && OCCUPIED.get() == FREE) {
      backoff.pause();
    }
    await(caller, false);
  }

  private static void takeAmongOthers(Routine routine, CallingThread caller) throws MPIException {
    boolean polled = PolledCalls.ROUTINES.contains(routine);
    if (routine.waits() && !polled && !caller.inBackground) {
      for (Backoff backoff = new Backoff(); BackgroundThread.hasCollectives(); ) {
        backoff.pause();
      }
    }
    if (!await(caller, !caller.inBackground)) {
      throw secondThread(routine);
    }
    caller.sharesTurn = polled && BackgroundThread.hasTasks();
  }

  /** Returns false if the caller is refused. */
  private static boolean await(CallingThread caller, boolean refusable) {
    int claim = caller.inBackground ? BY_BACKGROUND : BY_PROGRAM;
    WAITERS.incrementAndGet();
    try {
      Backoff backoff = new Backoff();
      for (int held; (held = OCCUPIED.compareAndExchange(FREE, claim)) != FREE; backoff.pause()) {
        if (refusable && held == BY_PROGRAM) {
          return false;
        }
      }
      return true;
    } finally {
      WAITERS.decrementAndGet();
    }
  }

  private static MPIException secondThread(Routine routine) {
    return Errors.of(
        Constant.ERR_OTHER,
        "thread \""
            + Thread.currentThread().getName()
            + "\" called MPI_"
            + routine
            + " while another thread was in MPI. Start with MPI.InitThread(args,"
            + " MPI.THREAD_MULTIPLE) and check that it returns that level, or let one thread call"
            + " at a time");
  }
}
