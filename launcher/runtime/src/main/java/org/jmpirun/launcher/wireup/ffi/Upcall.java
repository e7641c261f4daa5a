package org.jmpirun.launcher.wireup.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jmpirun.base.ThreadOwner;
import org.jspecify.annotations.Nullable;

/**
 * Java code as a C function of up to eight integer or pointer arguments. Linking a signature is
 * slow, so all share one. Arguments that the caller did not pass, and the upper half of an int,
 * hold garbage.
 */
@SuppressWarnings("restricted")
final class Upcall {
  private static final FunctionDescriptor SHAPE =
      FunctionDescriptor.of(
          JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
          JAVA_LONG);
  private static final MethodHandle ENTER = findEnter();

  private static volatile @Nullable ThreadOwner owner;

  private final ToIntFunction<long[]> code;

  private Upcall(ToIntFunction<long[]> code) {
    this.code = code;
  }

  /** Must be called before libpmix can make its first call. */
  static void reportFailuresTo(ThreadOwner threads) {
    owner = threads;
  }

  /** A function pointer that lasts as long as the process. */
  static long pointer(ToIntFunction<long[]> code) {
    return Linker.nativeLinker()
        .upcallStub(ENTER.bindTo(new Upcall(code)), SHAPE, Arena.global())
        .address();
  }

  @SuppressWarnings("UnusedMethod")
  private int enter(long a, long b, long c, long d, long e, long f, long g, long h) {
    try {
      return code.applyAsInt(new long[] {a, b, c, d, e, f, g, h});
    } catch (Throwable defect) {
      // Anything thrown through C frames would end the JVM with no clean-up.
      Objects.requireNonNull(owner).threadDied("libpmix", defect);
      return PmixStatus.ERROR;
    }
  }

  private static MethodHandle findEnter() {
    try {
      return MethodHandles.lookup().findVirtual(Upcall.class, "enter", SHAPE.toMethodType());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Upcall.enter", e);
    }
  }
}
