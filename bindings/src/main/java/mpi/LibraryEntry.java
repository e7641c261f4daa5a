package mpi;

import java.util.concurrent.atomic.AtomicInteger;
import jdk.jfr.FlightRecorder;
import mpi.ffi.Constant;
import mpi.ffi.NativeFunction;

/** The way into the library for every routine but the pure queries. It applies the thread rules. */
final class LibraryEntry {
  private static final int FREE = 0;
  private static final int BY_PROGRAM = 1;
  private static final int BY_BACKGROUND = 2;

  /** Who is in a library that takes one thread at a time. */
  private static final AtomicInteger OCCUPIED = new AtomicInteger();

  private static final boolean HAS_JFR = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private static volatile boolean oneAtATime;

  private LibraryEntry() {}

  static void setThreadLevel(int provided) {
    oneAtATime = provided != MPI.THREAD_MULTIPLE;
  }

  /** Calls the routine and returns its error code. */
  static int call(Routine routine, NativeFunction function, long[] arguments) throws MPIException {
    CallingThread caller = CallingThread.current();
    if (caller.routine != null) {
      // A user function, or our own polling, is calling from within a call.
      return routine.waits()
          ? callSuitingThread(routine, function, arguments, caller)
          : (int) function.call(arguments);
    }
    boolean occupies = oneAtATime;
    if (occupies && (caller.inBackground || !OCCUPIED.compareAndSet(FREE, BY_PROGRAM))) {
      awaitTurn(routine, caller);
    }
    caller.enter(routine, arguments);
    int code;
    try {
      code =
          isRecorded(routine)
              ? callAndRecord(routine, function, arguments, caller)
              : callOutermost(routine, function, arguments, caller);
    } finally {
      caller.routine = null;
      if (occupies) {
        OCCUPIED.lazySet(FREE);
      }
    }
    // This takes a lock, whose holder may be waiting for the library.
    FreedRequests.finishAwaited();
    return code;
  }

  /** The program doesn't know of our background threads, so neither is refused for the other. */
  private static void awaitTurn(Routine routine, CallingThread caller) throws MPIException {
    int claim = caller.inBackground ? BY_BACKGROUND : BY_PROGRAM;
    Backoff backoff = new Backoff();
    for (int held; (held = OCCUPIED.compareAndExchange(FREE, claim)) != FREE; backoff.pause()) {
      if (held == BY_PROGRAM && claim == BY_PROGRAM) {
        throw secondThread(routine);
      }
    }
  }

  /** Merely loading an event's class sets Flight Recorder up, which would double a rank's start. */
  private static boolean isRecorded(Routine routine) {
    return HAS_JFR && FlightRecorder.isInitialized() && CallEvent.isWanted(routine);
  }

  private static int callAndRecord(
      Routine routine, NativeFunction function, long[] arguments, CallingThread caller)
      throws MPIException {
    CallEvent event = new CallEvent();
    event.begin();
    int code = callOutermost(routine, function, arguments, caller);
    event.finish(routine, arguments, code);
    return code;
  }

  private static int callOutermost(
      Routine routine, NativeFunction function, long[] arguments, CallingThread caller)
      throws MPIException {
    return routine.waits()
        ? callAndWait(routine, function, arguments, caller)
        : (int) function.call(arguments);
  }

  private static int callAndWait(
      Routine routine, NativeFunction function, long[] arguments, CallingThread caller)
      throws MPIException {
    CleanUpWatch watch = CleanUpWatch.startIfFailing(routine, caller);
    try {
      return callSuitingThread(routine, function, arguments, caller);
    } finally {
      if (watch != null) {
        watch.stop();
      }
    }
  }

  private static int callSuitingThread(
      Routine routine, NativeFunction function, long[] arguments, CallingThread caller)
      throws MPIException {
    boolean virtual = Thread.currentThread().isVirtual();
    if ((virtual || (!oneAtATime && mayNeverWake(routine)))
        && PolledCalls.ROUTINES.contains(routine)) {
      return PolledCalls.call(routine, function, arguments);
    }
    // Finalize belongs to the thread that started MPI.
    return virtual && routine != Routine.Finalize
        ? PlatformThreadCalls.call(function, arguments, caller)
        : (int) function.call(arguments);
  }

  private static boolean mayNeverWake(Routine routine) {
    return Workarounds.SELF_MESSAGE_WAKES_NO_THREAD
        || (Workarounds.WAITALL_MISSES_FAILURE && routine == Routine.Waitall);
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
