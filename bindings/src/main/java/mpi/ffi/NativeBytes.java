package mpi.ffi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A growing run of bytes in native memory, which may pass 2 GiB. Closing keeps it for the next
 * taker, since fresh pages cost several times as much as the copy into them.
 */
public final class NativeBytes extends OutputStream {
  private static final long FIRST_CAPACITY = 8192;
  private static final long MAX_KEPT_BYTES = 64L << 20;
  private static final NativeFunction REALLOC = NativeFunction.ofLibc("realloc");
  private static final AtomicReferenceArray<@Nullable NativeBytes> IDLE =
      new AtomicReferenceArray<>(4);

  private long address;
  private long capacity;
  private long size;

  private NativeBytes() {
    resize(0);
  }

  /** An empty one, for the caller to close once. */
  public static NativeBytes take() {
    for (int i = 0; i < IDLE.length(); i++) {
      NativeBytes idle = IDLE.getAndSet(i, null);
      if (idle != null) {
        return idle;
      }
    }
    return new NativeBytes();
  }

  /** Where the bytes are until they next grow. */
  public long address() {
    return address;
  }

  public long size() {
    return size;
  }

  /** Keeps the content up to the new size. Added bytes hold anything. */
  public void resize(long bytes) {
    if (bytes > capacity || address == 0) {
      long wanted = Math.max(bytes, Math.max(FIRST_CAPACITY, capacity + capacity / 2));
      long moved = REALLOC.call(address, wanted);
      if (moved == 0) {
        throw new OutOfMemoryError("no native memory for a message of " + bytes + " bytes");
      }
      address = moved;
      capacity = wanted;
    }
    size = bytes;
  }

  /** Adds zeros up to a size. */
  public void padTo(long bytes) {
    long added = Math.max(0, bytes - size);
    Memory.segment(extend(added), added).fill((byte) 0);
  }

  /** Adds so many bytes for the caller to fill, and returns their address. */
  public long extend(long bytes) {
    resize(size + bytes);
    return address + size - bytes;
  }

  @Override
  public void write(int value) {
    Memory.all().set(JAVA_BYTE, extend(1), (byte) value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    Primitive.BYTE.copyToNative(bytes, offset, extend(length), length);
  }

  /** Reads from an offset to the end. */
  public InputStream reader(long offset) {
    return new Reader(address + offset, address + size);
  }

  @Override
  public void close() {
    size = 0;
    for (int i = 0; i < IDLE.length() && capacity <= MAX_KEPT_BYTES; i++) {
      if (IDLE.compareAndSet(i, null, this)) {
        return;
      }
    }
    Memory.free(address);
  }

  private static final class Reader extends InputStream {
    private final long end;
    private long next;

    Reader(long start, long end) {
      next = start;
      this.end = end;
    }

    @Override
    public int read() {
      return next < end ? Byte.toUnsignedInt(Memory.all().get(JAVA_BYTE, next++)) : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
      int count = (int) Math.min(length, end - next);
      MemorySegment.copy(Memory.all(), JAVA_BYTE, next, bytes, offset, count);
      next += count;
      return count == 0 && length > 0 ? -1 : count;
    }
  }
}
