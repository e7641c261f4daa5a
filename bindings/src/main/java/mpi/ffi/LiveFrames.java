package mpi.ffi;

import static java.lang.invoke.MethodType.methodType;

import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The private parts of the JDK behind {@link LiveExceptions}. With the {@link Trampoline} they are
 * reached by JNI, since linking the method handles adds 5 ms to a rank's start.
 */
final class LiveFrames {
  private static final Set<StackWalker.Option> OPTIONS =
      Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private final StackWalker walker;

  /** Null where JNI does its work. */
  private final @Nullable MethodHandle getLocals;

  private LiveFrames(StackWalker walker, @Nullable MethodHandle getLocals) {
    this.walker = walker;
    this.getLocals = getLocals;
  }

  /** Null on a JDK that has no stack walker whose frames show their variables. */
  static @Nullable LiveFrames find() {
    try {
      Class<?> live = Class.forName("java.lang.LiveStackFrame");
      if (Trampoline.LOADED) {
        constructFramesWithoutHandles();
        return new LiveFrames(walkerByJni(live, OPTIONS), null);
      }
      MethodHandles.Lookup lookup = JdkInternals.lookupIn(live);
      return new LiveFrames(
          (StackWalker)
              lookup
                  .findStatic(live, "getStackWalker", methodType(StackWalker.class, Set.class))
                  .invoke(OPTIONS),
          lookup.findVirtual(live, "getLocals", methodType(Object[].class)));
    } catch (Throwable absent) {
      return null;
    }
  }

  /** Sets the flag by which the JDK counts new exceptions for Flight Recorder. */
  static AtomicLong startCountingExceptions() {
    try {
      Class<?> tracer = Class.forName("jdk.internal.event.ThrowableTracer");
      if (Trampoline.LOADED) {
        return startCountingByJni(tracer, Throwable.class);
      }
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

  StackWalker walker() {
    return walker;
  }

  /** The variables of one of the walker's frames, by slot. */
  Object[] variables(StackFrame frame) {
    try {
      Object[] variables =
          getLocals == null ? variablesByJni(frame) : (Object[]) getLocals.invoke(frame);
      return variables == null ? new Object[0] : variables;
    } catch (Throwable impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** The walker makes its frames by reflection, for which the JDK would spin classes for 6 ms. */
  private static void constructFramesWithoutHandles() {
    try {
      useNativeAccessor(
          Class.forName("java.lang.LiveStackFrameInfo").getDeclaredConstructor(StackWalker.class),
          Class.forName("jdk.internal.reflect.DirectConstructorHandleAccessor"));
    } catch (ReflectiveOperationException | NoSuchMethodError otherJdk) {
      // The walker works without.
    }
  }

  private static native void useNativeAccessor(Constructor<?> constructor, Class<?> accessors);

  private static native AtomicLong startCountingByJni(Class<?> tracer, Class<?> throwable);

  private static native StackWalker walkerByJni(Class<?> live, Set<StackWalker.Option> options);

  private static native Object @Nullable [] variablesByJni(StackFrame frame);
}
