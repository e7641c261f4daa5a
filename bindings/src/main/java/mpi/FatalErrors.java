package mpi;

import java.util.EnumMap;
import java.util.Map;
import mpi.ffi.Callback;
import mpi.ffi.Constant;
import mpi.ffi.Memory;

/**
 * The handler behind {@link MPI#ERRORS_ARE_FATAL}. The library's own would end the job without a
 * word of which line of Java made the call, or with what values.
 */
final class FatalErrors implements Callback.Target {
  private static final long CALLBACK = Callback.permanent(new FatalErrors());

  /** Our handlers, by the routine that sets one: MPI has a kind for each kind of object. */
  private static final Map<Routine, Long> HANDLERS = new EnumMap<>(Routine.class);

  private FatalErrors() {}

  /** Puts ours in place of the library's fatal handler, and leaves any other. */
  static void adopt(Comm comm) throws MPIException {
    if (comm.getErrhandler().equals(MPI.ERRORS_ARE_FATAL)) {
      comm.setErrhandler(MPI.ERRORS_ARE_FATAL);
    }
  }

  /** The handle to give one of the routines that set a handler. */
  static synchronized long handleFor(Routine setter) throws MPIException {
    Long handle = HANDLERS.get(setter);
    if (handle == null) {
      Routine creator =
          setter == Routine.Comm_set_errhandler
              ? Routine.Comm_create_errhandler
              : setter == Routine.Win_set_errhandler
                  ? Routine.Win_create_errhandler
                  : Routine.File_create_errhandler;
      handle = creator.result(CALLBACK);
      HANDLERS.put(setter, handle);
    }
    return handle;
  }

  static synchronized boolean isOurs(long handle) {
    return HANDLERS.containsValue(handle);
  }

  @Override
  public void run(long object, long codeAddress, long unused, long alsoUnused) {
    try {
      int code = Memory.getInt(codeAddress);
      System.err.print(report(code));
      System.out.flush();
      Routine.Abort.invoke(MPI.COMM_WORLD.handle, Errors.classOf(code));
    } catch (MPIException | RuntimeException | Error failure) {
      RankFailure.show(Thread.currentThread(), failure);
    }
    RankFailure.halt();
  }

  private static String report(int code) throws MPIException {
    CallingThread caller = CallingThread.current();
    StringBuilder report = new StringBuilder("Fatal MPI error on rank ");
    report.append(MPI.COMM_WORLD.getRank()).append(" of ").append(MPI.COMM_WORLD.getSize());
    if (caller.routine != null && caller.arguments != null) {
      report.append(" in ").append(ArgumentNames.describe(caller.routine, caller.arguments));
    }
    report.append(": ").append(Routine.Error_string.textResult(Constant.MAX_ERROR_STRING, code));
    StackTraceElement[] stack = caller.thread.getStackTrace();
    for (int i = lastOwnFrame(stack); i < stack.length; i++) {
      report.append("\n\tat ").append(stack[i]);
    }
    return report
        .append("\nTo get an exception instead, call setErrhandler(MPI.ERRORS_RETURN).\n")
        .toString();
  }

  /** The method of the API that the program called. */
  private static int lastOwnFrame(StackTraceElement[] stack) {
    int last = 0;
    for (int i = 0; i < stack.length; i++) {
      if (stack[i].getClassName().startsWith("mpi.")) {
        last = i;
      }
    }
    return last;
  }
}
