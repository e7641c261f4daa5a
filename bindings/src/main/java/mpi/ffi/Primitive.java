package mpi.ffi;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** The element type of an array or a {@link Buffer}. */
public enum Primitive {
  BYTE(byte.class, Byte.BYTES),
  BOOLEAN(boolean.class, Byte.BYTES),
  CHAR(char.class, Character.BYTES),
  SHORT(short.class, Short.BYTES),
  INT(int.class, Integer.BYTES),
  LONG(long.class, Long.BYTES),
  FLOAT(float.class, Float.BYTES),
  DOUBLE(double.class, Double.BYTES);

  /** The JVM reaches no safepoint within one copy, so a long one would delay the collector. */
  private static final int SLICE_BYTES = 1 << 20;

  /** From here on libc's memcpy, through JNI, is quicker than the JDK's copy. */
  private static final int MEMCPY_BYTES = 1 << 18;

  private final Class<?> type;
  private final int shift;

  Primitive(Class<?> type, int bytes) {
    this.type = type;
    shift = Integer.numberOfTrailingZeros(bytes);
  }

  /** The element type, or null if this is no array of primitives. */
  public static @Nullable Primitive ofArray(Object array) {
    if (array instanceof double[]) {
      return DOUBLE;
    } else if (array instanceof int[]) {
      return INT;
    } else if (array instanceof byte[]) {
      return BYTE;
    } else if (array instanceof long[]) {
      return LONG;
    } else if (array instanceof float[]) {
      return FLOAT;
    } else if (array instanceof char[]) {
      return CHAR;
    } else if (array instanceof short[]) {
      return SHORT;
    }
    return array instanceof boolean[] ? BOOLEAN : null;
  }

  /** The element type, or null if this is no primitive type. */
  static @Nullable Primitive ofType(Class<?> type) {
    return type.isPrimitive() ? ofArray(Array.newInstance(type, 0)) : null;
  }

  public static Primitive of(Buffer buffer) {
    if (buffer instanceof ByteBuffer) {
      return BYTE;
    } else if (buffer instanceof DoubleBuffer) {
      return DOUBLE;
    } else if (buffer instanceof IntBuffer) {
      return INT;
    } else if (buffer instanceof LongBuffer) {
      return LONG;
    } else if (buffer instanceof FloatBuffer) {
      return FLOAT;
    }
    return buffer instanceof CharBuffer ? CHAR : SHORT;
  }

  public int bytes() {
    return 1 << shift;
  }

  /** Such as {@code int.class}. */
  public Class<?> type() {
    return type;
  }

  /** No field, since the first layout takes 4 ms to set up, and a short job needs none. */
  ValueLayout layout() {
    return switch (this) {
      case BYTE -> ValueLayout.JAVA_BYTE;
      case BOOLEAN -> ValueLayout.JAVA_BOOLEAN;
      case CHAR -> ValueLayout.JAVA_CHAR_UNALIGNED;
      case SHORT -> ValueLayout.JAVA_SHORT_UNALIGNED;
      case INT -> ValueLayout.JAVA_INT_UNALIGNED;
      case LONG -> ValueLayout.JAVA_LONG_UNALIGNED;
      case FLOAT -> ValueLayout.JAVA_FLOAT_UNALIGNED;
      case DOUBLE -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
    };
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Whether a buffer of this type stores its numbers as C does. */
  public boolean hasNativeOrder(Buffer buffer) {
    ByteOrder order;
    if (this == BYTE) {
      order = ((ByteBuffer) buffer).order();
    } else if (this == DOUBLE) {
      order = ((DoubleBuffer) buffer).order();
    } else if (this == INT) {
      order = ((IntBuffer) buffer).order();
    } else if (this == LONG) {
      order = ((LongBuffer) buffer).order();
    } else if (this == FLOAT) {
      order = ((FloatBuffer) buffer).order();
    } else {
      order = this == CHAR ? ((CharBuffer) buffer).order() : ((ShortBuffer) buffer).order();
    }
    return order.equals(ByteOrder.nativeOrder());
  }

  /** Fills a range of a native copy from elements in the other byte order. */
  public void swapToNative(MemorySegment original, long copy, long offset, long bytes) {
    swap(original, Memory.segment(copy, offset + bytes), offset, bytes, true);
  }

  /** The reverse of {@link #swapToNative}. */
  public void swapFromNative(long copy, MemorySegment original, long offset, long bytes) {
    swap(Memory.segment(copy, offset + bytes), original, offset, bytes, false);
  }

  /** A new array with all of a buffer's content, whatever its position and limit. */
  public Object toArray(ByteBuffer buffer) {
    int length = buffer.capacity() >> shift;
    Object array = Array.newInstance(type, length);
    copyIn(MemorySegment.ofBuffer(buffer.duplicate().clear()), 0, array, 0, length << shift);
    return array;
  }

  /** The reverse of {@link #toArray}. */
  public void fromArray(Object array, ByteBuffer buffer) {
    copyOut(
        array,
        0,
        MemorySegment.ofBuffer(buffer.duplicate().clear()),
        0,
        Array.getLength(array) << shift);
  }

  /** Copies from an array of this type, or from a heap segment, to native memory. */
  public void copyToNative(Object heap, long offset, long address, long bytes) {
    for (long done = 0; done < bytes; done += SLICE_BYTES) {
      int slice = (int) Math.min(SLICE_BYTES, bytes - done);
      if (goesByTrampoline(heap, offset + done, slice)) {
        Trampoline.copy(heap, offset + done, address + done, slice, false);
      } else {
        copyOut(heap, offset + done, Memory.all(), address + done, slice);
      }
    }
  }

  /** Copies from native memory to an array of this type, or to a heap segment. */
  public void copyToHeap(long address, Object heap, long offset, long bytes) {
    for (long done = 0; done < bytes; done += SLICE_BYTES) {
      int slice = (int) Math.min(SLICE_BYTES, bytes - done);
      if (goesByTrampoline(heap, offset + done, slice)) {
        Trampoline.copy(heap, offset + done, address + done, slice, true);
      } else {
        copyIn(Memory.all(), address + done, heap, offset + done, slice);
      }
    }
  }

  /** JNI checks no bounds, and would let a boolean hold more than 1. */
  private boolean goesByTrampoline(Object heap, long offset, int bytes) {
    return (bytes >= MEMCPY_BYTES ? Trampoline.LOADED : Trampoline.takesTurn())
        && this != BOOLEAN
        && ofArray(heap) == this
        && offset >= 0
        && offset + bytes <= (long) Array.getLength(heap) << shift;
  }

  private void swap(
      MemorySegment from, MemorySegment to, long offset, long bytes, boolean toNative) {
    long mirror = bytes() - 1L;
    if (((offset | bytes) & mirror) == 0) {
      ValueLayout big = layout().withOrder(ByteOrder.BIG_ENDIAN);
      ValueLayout little = layout().withOrder(ByteOrder.LITTLE_ENDIAN);
      MemorySegment.copy(from, big, offset, to, little, offset, bytes >> shift);
      return;
    }
    // A datatype of narrower elements can cut ours.
    for (long at = offset; at < offset + bytes; at++) {
      byte value = from.get(ValueLayout.JAVA_BYTE, toNative ? at ^ mirror : at);
      to.set(ValueLayout.JAVA_BYTE, toNative ? at : at ^ mirror, value);
    }
  }

  private void copyOut(Object heap, long offset, MemorySegment to, long at, int bytes) {
    if (heap instanceof boolean[] flags) {
      for (int i = 0; i < bytes; i++) {
        to.set(ValueLayout.JAVA_BOOLEAN, at + i, flags[(int) offset + i]);
      }
    } else if (isWholeElements(heap, offset, bytes)) {
      MemorySegment.copy(heap, (int) (offset >> shift), to, layout(), at, bytes >> shift);
    } else {
      MemorySegment.copy(segmentOf(heap), offset, to, at, bytes);
    }
  }

  private void copyIn(MemorySegment from, long at, Object heap, long offset, int bytes) {
    if (heap instanceof boolean[] flags) {
      for (int i = 0; i < bytes; i++) {
        flags[(int) offset + i] = from.get(ValueLayout.JAVA_BYTE, at + i) != 0;
      }
    } else if (isWholeElements(heap, offset, bytes)) {
      MemorySegment.copy(from, layout(), at, heap, (int) (offset >> shift), bytes >> shift);
    } else {
      MemorySegment.copy(from, at, segmentOf(heap), offset, bytes);
    }
  }

  /** Whole elements are copied without wrapping the array, which would make garbage. */
  private boolean isWholeElements(Object heap, long offset, int bytes) {
    return ((offset | bytes) & (bytes() - 1)) == 0 && heap.getClass().isArray();
  }

  private static MemorySegment segmentOf(Object heap) {
    return switch (heap) {
      case char[] array -> MemorySegment.ofArray(array);
      case short[] array -> MemorySegment.ofArray(array);
      case int[] array -> MemorySegment.ofArray(array);
      case long[] array -> MemorySegment.ofArray(array);
      case float[] array -> MemorySegment.ofArray(array);
      case double[] array -> MemorySegment.ofArray(array);
      default -> (MemorySegment) heap;
    };
  }
}
