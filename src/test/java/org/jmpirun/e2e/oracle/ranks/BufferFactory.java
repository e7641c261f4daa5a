package org.jmpirun.e2e.oracle.ranks;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.SplittableRandom;
import org.jmpirun.e2e.oracle.cases.Storage;
import org.jmpirun.e2e.oracle.model.Scalar;

/** Makes a case's buffers in its kind of storage, and frees them when closed. */
final class BufferFactory implements AutoCloseable {
  private final Arena arena = Arena.ofConfined();
  private final Storage storage;
  private final Scalar carrier;
  private final SplittableRandom random;

  BufferFactory(Storage storage, Scalar carrier, SplittableRandom random) {
    this.storage = storage;
    this.random = random;
    if (storage == Storage.OTHER_ARRAY) {
      this.carrier = carrier == Scalar.INT ? Scalar.CHAR : Scalar.INT;
    } else {
      this.carrier = carrier == Scalar.BOOLEAN && storage != Storage.ARRAY ? Scalar.BYTE : carrier;
    }
  }

  GuardedBuffer allocate(String name, int leastBytes, boolean onlyRead) {
    int width = carrier.bytes();
    int bytes = Math.ceilDiv(leastBytes, width) * width;
    boolean bare = storage == Storage.ARRAY || storage == Storage.OTHER_ARRAY;
    // Vector instructions take other paths on memory that is aligned only as its elements need.
    int start = bare ? 0 : GuardedBuffer.GUARD + Long.BYTES * random.nextInt(4);
    int total = 2 * start + bytes;
    MemorySegment memory =
        switch (storage) {
          case NATIVE_SEGMENT -> arena.allocate(total, Long.BYTES);
          case DIRECT_BUFFER, BIG_ENDIAN_BUFFER ->
              MemorySegment.ofBuffer(ByteBuffer.allocateDirect(total));
          default -> onHeap(total / width);
        };
    Object argument =
        switch (storage) {
          case ARRAY, OTHER_ARRAY ->
              carrier == Scalar.BOOLEAN ? new boolean[bytes] : memory.heapBase().orElseThrow();
          case HEAP_BUFFER, READ_ONLY_BUFFER ->
              readOnlyIf(
                  onlyRead && storage == Storage.READ_ONLY_BUFFER,
                  wrap(memory).slice(start / width, bytes / width));
          case DIRECT_BUFFER, BIG_ENDIAN_BUFFER ->
              view(memory.asSlice(start, bytes).asByteBuffer());
          case HEAP_SEGMENT, NATIVE_SEGMENT -> memory.asSlice(start, bytes);
        };
    GuardedBuffer buffer =
        new GuardedBuffer(name, memory, start, bytes, argument, random.nextLong());
    return isBigEndian() ? buffer.inOtherOrder(width) : buffer;
  }

  @Override
  public void close() {
    arena.close();
  }

  private boolean isBigEndian() {
    return storage == Storage.BIG_ENDIAN_BUFFER && carrier.bytes() > 1;
  }

  private MemorySegment onHeap(int length) {
    return switch (carrier) {
      case BYTE, BOOLEAN -> MemorySegment.ofArray(new byte[length]);
      case CHAR -> MemorySegment.ofArray(new char[length]);
      case SHORT -> MemorySegment.ofArray(new short[length]);
      case INT -> MemorySegment.ofArray(new int[length]);
      case LONG -> MemorySegment.ofArray(new long[length]);
      case FLOAT -> MemorySegment.ofArray(new float[length]);
      case DOUBLE -> MemorySegment.ofArray(new double[length]);
    };
  }

  private Buffer wrap(MemorySegment onHeap) {
    Object array = onHeap.heapBase().orElseThrow();
    return switch (carrier) {
      case BYTE, BOOLEAN -> ByteBuffer.wrap((byte[]) array);
      case CHAR -> CharBuffer.wrap((char[]) array);
      case SHORT -> ShortBuffer.wrap((short[]) array);
      case INT -> IntBuffer.wrap((int[]) array);
      case LONG -> LongBuffer.wrap((long[]) array);
      case FLOAT -> FloatBuffer.wrap((float[]) array);
      case DOUBLE -> DoubleBuffer.wrap((double[]) array);
    };
  }

  private Buffer view(ByteBuffer direct) {
    direct.order(isBigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.nativeOrder());
    return switch (carrier) {
      case BYTE, BOOLEAN -> direct;
      case CHAR -> direct.asCharBuffer();
      case SHORT -> direct.asShortBuffer();
      case INT -> direct.asIntBuffer();
      case LONG -> direct.asLongBuffer();
      case FLOAT -> direct.asFloatBuffer();
      case DOUBLE -> direct.asDoubleBuffer();
    };
  }

  private Buffer readOnlyIf(boolean wanted, Buffer buffer) {
    if (!wanted) {
      return inNativeOrder(buffer);
    }
    return switch (carrier) {
      case BYTE, BOOLEAN -> inNativeOrder(((ByteBuffer) buffer).asReadOnlyBuffer());
      case CHAR -> ((CharBuffer) buffer).asReadOnlyBuffer();
      case SHORT -> ((ShortBuffer) buffer).asReadOnlyBuffer();
      case INT -> ((IntBuffer) buffer).asReadOnlyBuffer();
      case LONG -> ((LongBuffer) buffer).asReadOnlyBuffer();
      case FLOAT -> ((FloatBuffer) buffer).asReadOnlyBuffer();
      case DOUBLE -> ((DoubleBuffer) buffer).asReadOnlyBuffer();
    };
  }

  /** A slice or a copy of a byte buffer is big-endian again. */
  private static Buffer inNativeOrder(Buffer buffer) {
    return buffer instanceof ByteBuffer bytes ? bytes.order(ByteOrder.nativeOrder()) : buffer;
  }
}
