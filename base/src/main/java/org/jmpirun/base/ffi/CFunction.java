package org.jmpirun.base.ffi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A C function of up to eight integer or pointer arguments. Linking one more signature costs about
 * 8 ms of every launch, so all functions share one; on Linux x86-64 and aarch64 a callee never sees
 * the surplus arguments.
 */
@SuppressWarnings("restricted")
public final class CFunction {
  private static final int ARGUMENTS = 8;

  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
                  JAVA_LONG, JAVA_LONG),
              Linker.Option.captureCallState("errno"));

  /** On Linux the captured state is errno alone. */
  private static final ThreadLocal<MemorySegment> ERRNO =
      ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

  private final MemorySegment address;

  CFunction(MemorySegment address) {
    this.address = address;
  }

  /** A function that C code handed over as a pointer. */
  public static CFunction at(long address) {
    return new CFunction(MemorySegment.ofAddress(address));
  }

  /** The errno left by this thread's latest call. */
  public static int errno() {
    // A segment's own getter would link 6 ms of handles.
    return ERRNO.get().asByteBuffer().order(ByteOrder.nativeOrder()).getInt(0);
  }

  public long address() {
    return address.address();
  }

  /** Calls a function that returns a pointer, a 64-bit number or nothing. */
  public long call(long... arguments) {
    if (arguments.length > ARGUMENTS) {
      throw new IllegalArgumentException("at most " + ARGUMENTS + " arguments");
    }
    long[] a = Arrays.copyOf(arguments, ARGUMENTS);
    try {
      return (long)
          CALL.invokeExact(address, ERRNO.get(), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls a function that returns an int. */
  public int callInt(long... arguments) {
    return (int) call(arguments);
  }
}
