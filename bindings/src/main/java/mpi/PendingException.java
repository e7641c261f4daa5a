package mpi;

import java.util.List;
import mpi.ExceptionFlow.Fate;
import mpi.ffi.LiveExceptions;
import mpi.ffi.LiveExceptions.Frame;
import org.jspecify.annotations.Nullable;

/**
 * An exception that this thread is passing on: the thread is in a {@code finally} block, closes a
 * resource, or is in a {@code catch} block that can only end by throwing or exiting.
 *
 * @param recovers whether a handler of the program's will catch it and may carry on
 */
record PendingException(Throwable exception, boolean recovers) {
  /** The innermost one, or null. */
  static @Nullable PendingException onThisThread() {
    List<Frame> stack = LiveExceptions.stack();
    for (int depth = 0; depth < stack.size(); depth++) {
      Frame frame = stack.get(depth);
      ExceptionFlow flow = holdsException(frame) ? ExceptionFlow.of(frame.place()) : null;
      if (flow == null) {
        continue;
      }
      for (ExceptionFlow.Exit exit : flow.exitsFrom(frame.place().getByteCodeIndex())) {
        if (frame.variables()[exit.slot()] instanceof Throwable exception) {
          return new PendingException(exception, recovers(exception, exit, flow, stack, depth));
        }
      }
    }
    return null;
  }

  private static boolean holdsException(Frame frame) {
    for (Object variable : frame.variables()) {
      if (variable instanceof Throwable) {
        return true;
      }
    }
    return false;
  }

  private static boolean recovers(
      Throwable exception,
      ExceptionFlow.Exit exit,
      ExceptionFlow own,
      List<Frame> stack,
      int depth) {
    Fate fate = own.fateAfter(exit, exception.getClass());
    for (Frame outer : stack.subList(depth + 1, stack.size())) {
      boolean passes = fate == Fate.THROWN || fate == Fate.REPLACED;
      ExceptionFlow flow = passes ? ExceptionFlow.of(outer.place()) : null;
      if (flow != null) {
        Class<?> type = fate == Fate.THROWN ? exception.getClass() : null;
        fate = flow.fateAt(outer.place().getByteCodeIndex(), type);
      }
    }
    return fate == Fate.RECOVERED;
  }
}
