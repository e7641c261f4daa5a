package org.jmpirun.base.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.ToIntFunction;

/**
 * Java code as a C function of up to eight integer or pointer arguments. Linking a signature is
 * slow, so all share one. Arguments that the caller did not pass, and the upper half of an int,
 * hold garbage.
 */
@SuppressWarnings("restricted")
public final class CCallback {
  private static final FunctionDescriptor SHAPE =
      FunctionDescriptor.of(
          JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
          JAVA_LONG);
  private static final MethodHandle ENTER = findEnter();

  private final ToIntFunction<long[]> code;

  private CCallback(ToIntFunction<long[]> code) {
    this.code = code;
  }

  /** A function pointer that lasts as long as the process. If the code throws, the JVM ends. */
  public static long pointer(ToIntFunction<long[]> code) {
    return Linker.nativeLinker()
        .upcallStub(ENTER.bindTo(new CCallback(code)), SHAPE, Arena.global())
        .address();
  }

  @SuppressWarnings("UnusedMethod")
  private int enter(long a, long b, long c, long d, long e, long f, long g, long h) {
    return code.applyAsInt(new long[] {a, b, c, d, e, f, g, h});
  }

  private static MethodHandle findEnter() {
    try {
      return MethodHandles.lookup().findVirtual(CCallback.class, "enter", SHAPE.toMethodType());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("CCallback.enter", e);
    }
  }
}
