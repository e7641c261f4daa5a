package mpi;

import jdk.jfr.FlightRecorder;
import mpi.ffi.NativeFunction;

/** The way into the library for every routine but the pure queries. It applies the thread rules. */
final class LibraryEntry {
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
    if (occupies) {
      LibraryTurns.take(routine, caller);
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
        LibraryTurns.release(caller);
      }
    }
    // This takes a lock, whose holder may be waiting for the library.
    FreedRequests.finishAwaited();
    return code;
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
    if ((virtual || caller.sharesTurn || (!oneAtATime && mayNeverWake(routine)))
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
}
