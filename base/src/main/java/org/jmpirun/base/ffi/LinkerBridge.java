package org.jmpirun.base.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.function.ToIntFunction;

/** Calls through the JDK's linker, which needs no library of ours. */
@SuppressWarnings("restricted")
final class LinkerBridge implements Bridge {
  private static final MemoryLayout[] WORDS =
      Collections.nCopies(ARGUMENTS, JAVA_LONG).toArray(new MemoryLayout[0]);
  private static final FunctionDescriptor CALLBACK = FunctionDescriptor.of(JAVA_INT, WORDS);

  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(JAVA_LONG, WORDS), Linker.Option.captureCallState("errno"));

  /** On Linux the captured state is errno alone. */
  private static final ThreadLocal<MemorySegment> ERRNO =
      ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

  private record Callback(ToIntFunction<long[]> code) {
    @SuppressWarnings("UnusedMethod")
    int enter(long a, long b, long c, long d, long e, long f, long g, long h) {
      return code.applyAsInt(new long[] {a, b, c, d, e, f, g, h});
    }
  }

  @Override
  public long call(long function, long[] a) {
    MemorySegment address = MemorySegment.ofAddress(function);
    try {
      return (long)
          CALL.invokeExact(address, ERRNO.get(), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public int errno() {
    // A segment's own getter would link 6 ms of handles.
    return ERRNO.get().asByteBuffer().order(ByteOrder.nativeOrder()).getInt(0);
  }

  @Override
  public long pointerTo(ToIntFunction<long[]> code) {
    try {
      MethodHandle enter =
          MethodHandles.lookup().bind(new Callback(code), "enter", CALLBACK.toMethodType());
      return Linker.nativeLinker().upcallStub(enter, CALLBACK, Arena.global()).address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Callback.enter", e);
    }
  }
}
