package mpi.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;

/** Native memory by raw address. Callers answer for the bounds. */
@SuppressWarnings("restricted")
public final class Memory {
  private static final int CACHE_LINE = 64;
  private static final long HUGE_PAGE = 2L << 20;
  private static final int MADV_HUGEPAGE = 14;
  private static final NativeFunction MADVISE = NativeFunction.ofLibc("madvise");
  private static final NativeFunction ALIGNED_ALLOC = NativeFunction.ofLibc("aligned_alloc");
  private static final NativeFunction FREE = NativeFunction.ofLibc("free");
  private static final NativeFunction STRLEN = NativeFunction.ofLibc("strlen");

  private Memory() {}

  /** Allocates a block that is not zeroed, for {@link #free}. */
  public static long allocate(long bytes) {
    long alignment = bytes < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE;
    long address = ALIGNED_ALLOC.call(alignment, (bytes / alignment + 1) * alignment);
    if (address == 0) {
      throw new OutOfMemoryError("no native memory for an MPI buffer of " + bytes + " bytes");
    }
    if (alignment == HUGE_PAGE) {
      // The kernel pins each page for a copy between ranks. If it has no huge ones, this fails
      // harmlessly.
      MADVISE.call(address, bytes & -HUGE_PAGE, MADV_HUGEPAGE);
    }
    return address;
  }

  public static void free(long address) {
    FREE.call(address);
  }

  public static int getInt(long address) {
    return Trampoline.takesTurn()
        ? (int) Trampoline.read(address, Integer.BYTES)
        : all().get(JAVA_INT_UNALIGNED, address);
  }

  public static void putInt(long address, int value) {
    if (Trampoline.takesTurn()) {
      Trampoline.write(address, Integer.BYTES, value);
    } else {
      all().set(JAVA_INT_UNALIGNED, address, value);
    }
  }

  public static long getLong(long address) {
    return Trampoline.takesTurn()
        ? Trampoline.read(address, Long.BYTES)
        : all().get(JAVA_LONG_UNALIGNED, address);
  }

  public static void putLong(long address, long value) {
    if (Trampoline.takesTurn()) {
      Trampoline.write(address, Long.BYTES, value);
    } else {
      all().set(JAVA_LONG_UNALIGNED, address, value);
    }
  }

  /** Reads an element of an array of MPI handles. */
  public static long getHandle(long array, int index) {
    return MpiLibrary.ABI.handleBytes() == Long.BYTES
        ? getLong(array + (long) Long.BYTES * index)
        : Integer.toUnsignedLong(getInt(array + (long) Integer.BYTES * index));
  }

  /** Writes an element of an array of MPI handles. */
  public static void putHandle(long array, int index, long handle) {
    if (MpiLibrary.ABI.handleBytes() == Long.BYTES) {
      putLong(array + (long) Long.BYTES * index, handle);
    } else {
      putInt(array + (long) Integer.BYTES * index, (int) handle);
    }
  }

  public static int[] getInts(long address, int count) {
    int[] values = new int[count];
    Primitive.INT.copyToHeap(address, values, 0, (long) count * Integer.BYTES);
    return values;
  }

  public static void putInts(long address, int[] values) {
    Primitive.INT.copyToNative(values, 0, address, (long) values.length * Integer.BYTES);
  }

  public static String getString(long address) {
    byte[] text = new byte[(int) STRLEN.call(address)];
    Primitive.BYTE.copyToHeap(address, text, 0, text.length);
    return new String(text, UTF_8);
  }

  /** An atomic step on an aligned long, which returns the value that was there. */
  public static long compareAndExchange(long address, long expected, long value) {
    return (long) JAVA_LONG.varHandle().compareAndExchange(all(), address, expected, value);
  }

  /** Writes whole words of zeros, which for a few is quicker than a fill. */
  public static void clear(long address, long bytes) {
    for (long offset = 0; offset < bytes; offset += Long.BYTES) {
      putLong(address + offset, 0);
    }
  }

  public static void copy(long from, long to, long bytes) {
    MemorySegment.copy(all(), from, all(), to, bytes);
  }

  public static MemorySegment segment(long address, long bytes) {
    return all().asSlice(address, bytes);
  }

  static MemorySegment all() {
    return AddressSpace.ALL;
  }

  /** A class of its own, since a short job that has the {@link Trampoline} never needs it. */
  private static final class AddressSpace {
    static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  }
}
