package mpi.ffi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A C function of integers and pointers. Linking one more signature costs about 8 ms of every
 * start, so all functions share one; on Linux x86-64 and aarch64 a callee never sees the surplus
 * arguments. No call is {@code critical}: one that blocks must not hold up the collector.
 */
@SuppressWarnings("restricted")
public final class NativeFunction {
  /** The most that an MPI routine takes. An array of this length is passed on without a copy. */
  public static final int MAX_ARGUMENTS = 13;

  private final long address;

  /** Made when the linker first needs it. Threads race for it harmlessly. */
  private @Nullable MemorySegment segment;

  public NativeFunction(long address) {
    this.address = address;
  }

  public static NativeFunction ofLibc(String name) {
    long found = Trampoline.LOADED ? Trampoline.find(name) : 0;
    return new NativeFunction(
        found != 0 ? found : Linker.nativeLinker().defaultLookup().findOrThrow(name).address());
  }

  /** Calls the function. If it returns an int, only the low half of the result is defined. */
  public long call(long... arguments) {
    long[] a =
        arguments.length == MAX_ARGUMENTS ? arguments : Arrays.copyOf(arguments, MAX_ARGUMENTS);
    if (Trampoline.takesTurn()) {
      return Trampoline.call(
          address, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12]);
    }
    try {
      return (long)
          SharedShape.CALL.invokeExact(
              segment(), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11],
              a[12]);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls a function that takes nothing and returns a double. */
  public double callForDouble() {
    if (Trampoline.takesTurn()) {
      return Trampoline.callForDouble(address);
    }
    try {
      return (double) DoubleShape.CALL.invokeExact(segment());
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Calls a function that takes a structure by value. It is linked anew each time, which is slow.
   *
   * @param arguments integers and pointers, with a {@code byte[]} for each structure
   */
  public long callWithStructure(Object... arguments) {
    try (Arena arena = Arena.ofConfined()) {
      MemoryLayout[] layouts = new MemoryLayout[arguments.length];
      Object[] values = arguments.clone();
      for (int i = 0; i < arguments.length; i++) {
        layouts[i] = JAVA_LONG;
        if (arguments[i] instanceof byte[] bytes) {
          layouts[i] =
              MemoryLayout.structLayout(MemoryLayout.sequenceLayout(bytes.length, JAVA_BYTE));
          values[i] = arena.allocateFrom(JAVA_BYTE, bytes);
        }
      }
      FunctionDescriptor shape = FunctionDescriptor.of(JAVA_LONG, layouts);
      return (long)
          Linker.nativeLinker().downcallHandle(segment(), shape).invokeWithArguments(values);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private MemorySegment segment() {
    MemorySegment known = segment;
    if (known == null) {
      known = MemorySegment.ofAddress(address);
      segment = known;
    }
    return known;
  }

  /** Linked when the {@link Trampoline} has had its turns. */
  private static final class SharedShape {
    static final MethodHandle CALL = link();

    private static MethodHandle link() {
      MemoryLayout[] arguments = new MemoryLayout[MAX_ARGUMENTS];
      Arrays.fill(arguments, JAVA_LONG);
      return Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, arguments));
    }
  }

  /** Linked only by programs that read MPI's clock. */
  private static final class DoubleShape {
    static final MethodHandle CALL =
        Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_DOUBLE));
  }
}
