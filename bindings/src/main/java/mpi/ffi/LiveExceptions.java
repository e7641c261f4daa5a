package mpi.ffi;

import java.lang.StackWalker.StackFrame;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Shows the exceptions that the methods on this thread's stack hold in their variables. */
public final class LiveExceptions {
  private static final AtomicLong CREATED = LiveFrames.startCountingExceptions();

  /** The JVM's own OutOfMemoryError is not counted, but it clears all soft references first. */
  private static volatile SoftReference<Object> heapCanary = new SoftReference<>(new Object());

  private LiveExceptions() {}

  /** A method that is under way, and its variables by slot. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Frame(StackFrame place, Object[] variables) {}

  /**
   * Changes whenever any thread makes an exception. It costs one read, and a look at the stack
   * microseconds.
   */
  public static long created() {
    if (heapCanary.refersTo(null)) {
      heapCanary = new SoftReference<>(new Object());
      CREATED.incrementAndGet();
    }
    return CREATED.get();
  }

  /** The stack from the top, or nothing if no frame holds an exception. */
  public static List<Frame> stack() {
    LiveFrames live = Walker.FRAMES;
    if (live == null) {
      return List.of();
    }
    List<StackFrame> places = new ArrayList<>();
    live.walker().forEach(places::add);
    List<Frame> frames = new ArrayList<>();
    boolean holdsException = false;
    for (StackFrame place : places) {
      Object[] variables = live.variables(place);
      frames.add(new Frame(place, variables));
      for (Object variable : variables) {
        holdsException |= variable instanceof Throwable;
      }
    }
    return holdsException ? frames : List.of();
  }

  /** Set up only when a stack is first looked at. */
  private static final class Walker {
    static final @Nullable LiveFrames FRAMES = LiveFrames.find();
  }
}
