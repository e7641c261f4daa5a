package mpi;

import java.util.concurrent.atomic.AtomicInteger;
import mpi.ffi.Constant;
import mpi.ffi.NativeFunction;

/** The way into the library for every routine but the pure queries. It applies the thread rules. */
final class LibraryEntry {
  /** 1 while a thread is in a library that takes one at a time. */
  private static final AtomicInteger OCCUPIED = new AtomicInteger();

  private static volatile boolean oneAtATime;

  private LibraryEntry() {}

  static void setThreadLevel(int provided) {
    oneAtATime = provided != MPI.THREAD_MULTIPLE;
  }

  /** Calls the routine and returns its error code. */
  static int call(Routine routine, NativeFunction function, long[] arguments) throws MPIException {
    CallingThread caller = CallingThread.current();
    // A user function, or our own polling, may call MPI from within a call.
    Routine outer = caller.routine;
    long[] outerArguments = caller.arguments;
    boolean occupies = oneAtATime && outer == null;
    if (occupies && !OCCUPIED.compareAndSet(0, 1)) {
      throw secondThread(routine);
    }
    caller.routine = routine;
    caller.arguments = arguments;
    try {
      return routine.waits()
          ? callAndWait(routine, function, arguments, caller, outer == null)
          : (int) function.call(arguments);
    } finally {
      caller.routine = outer;
      caller.arguments = outerArguments;
      if (occupies) {
        OCCUPIED.lazySet(0);
      }
    }
  }

  private static int callAndWait(
      Routine routine,
      NativeFunction function,
      long[] arguments,
      CallingThread caller,
      boolean outermost)
      throws MPIException {
    CleanUpWatch watch = outermost ? CleanUpWatch.startIfFailing(routine, caller) : null;
    try {
      int code =
          Thread.currentThread().isVirtual()
              ? VirtualThreadCalls.call(routine, function, arguments, caller)
              : (int) function.call(arguments);
      FreedRequests.finishAwaited();
      return code;
    } finally {
      if (watch != null) {
        watch.stop();
      }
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
