package mpi.ffi;

import static java.lang.invoke.MethodType.methodType;

import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Shows the exceptions that the methods on this thread's stack hold in their variables. */
public final class LiveExceptions {
  /** The JDK counts new exceptions for Flight Recorder, once a flag is set. */
  private static final AtomicLong CREATED = startCounting();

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
    Walker walker = Walker.INSTANCE;
    if (walker == null) {
      return List.of();
    }
    List<StackFrame> places = new ArrayList<>();
    walker.frames.forEach(places::add);
    List<Frame> frames = new ArrayList<>();
    boolean holdsException = false;
    for (StackFrame place : places) {
      Object[] variables = walker.variables(place);
      frames.add(new Frame(place, variables));
      for (Object variable : variables) {
        holdsException |= variable instanceof Throwable;
      }
    }
    return holdsException ? frames : List.of();
  }

  private static AtomicLong startCounting() {
    try {
      Class<?> tracer = Class.forName("jdk.internal.event.ThrowableTracer");
      AtomicLong counter =
          (AtomicLong)
              JdkInternals.lookupIn(tracer)
                  .findStaticGetter(tracer, "numThrowables", AtomicLong.class)
                  .invokeExact();
      JdkInternals.lookupIn(Throwable.class)
          .findStaticSetter(Throwable.class, "jfrTracing", boolean.class)
          .invokeExact(true);
      return counter;
    } catch (Throwable absent) {
      return new AtomicLong();
    }
  }

  /** The JDK's private kind of stack walker, whose frames show their variables. */
  private record Walker(StackWalker frames, MethodHandle locals) {
    static final @Nullable Walker INSTANCE = find();

    Object[] variables(StackFrame place) {
      try {
        Object[] variables = (Object[]) locals.invoke(place);
        return variables == null ? new Object[0] : variables;
      } catch (Throwable impossible) {
        throw new IllegalStateException(impossible);
      }
    }

    private static @Nullable Walker find() {
      try {
        Class<?> live = Class.forName("java.lang.LiveStackFrame");
        MethodHandles.Lookup lookup = JdkInternals.lookupIn(live);
        return new Walker(
            (StackWalker)
                lookup
                    .findStatic(live, "getStackWalker", methodType(StackWalker.class, Set.class))
                    .invoke(EnumSet.of(StackWalker.Option.RETAIN_CLASS_REFERENCE)),
            lookup.findVirtual(live, "getLocals", methodType(Object[].class)));
      } catch (Throwable absent) {
        return null;
      }
    }
  }
}
