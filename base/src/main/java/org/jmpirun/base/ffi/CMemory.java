package org.jmpirun.base.ffi;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.RawText;

/**
 * C's heap, by address: blocks that go together at {@link #close}, and readers for any other. An
 * {@code Arena} with layouts would link 15 ms of handles in every launch.
 */
@SuppressWarnings("restricted")
public final class CMemory implements AutoCloseable {
  public static final CFunction FREE = NativeLibrary.libc().function("free");
  private static final CFunction CALLOC = NativeLibrary.libc().function("calloc");
  private static final CFunction REALLOC = NativeLibrary.libc().function("realloc");
  private static final CFunction STRLEN = NativeLibrary.libc().function("strlen");
  private static final int CHUNK_BYTES = 16 << 10;

  private final List<Long> chunks = new ArrayList<>();
  private long next;
  private long left;

  /** Zeroed, and aligned for any field. */
  public long allocate(long bytes) {
    long needed = (bytes + Long.BYTES) & -Long.BYTES;
    if (needed > left) {
      left = Math.max(needed, CHUNK_BYTES);
      next = present(CALLOC.call(left, 1));
      chunks.add(next);
    }
    left -= needed;
    next += needed;
    return next - needed;
  }

  /** A copy that a zero byte follows. */
  public long copy(byte[] bytes) {
    long address = allocate(bytes.length + 1L);
    view(address, bytes.length).put(bytes);
    return address;
  }

  public long copy(String text) {
    return copy(RawText.encode(text));
  }

  /** An array of strings that ends in a null pointer. */
  public long copy(List<String> texts) {
    List<byte[]> encoded = texts.stream().map(RawText::encode).toList();
    int table = (texts.size() + 1) * Long.BYTES;
    int bytes = table + encoded.stream().mapToInt(text -> text.length + 1).sum();
    long address = allocate(bytes);
    ByteBuffer block = view(address, bytes);
    int offset = table;
    for (byte[] text : encoded) {
      block.putLong(address + offset).put(offset, text);
      offset += text.length + 1;
    }
    return address;
  }

  @Override
  public void close() {
    for (long chunk : chunks) {
      FREE.call(chunk);
    }
  }

  /** Makes or grows a block that is to be handed to C code, with {@link #FREE}. */
  public static long resize(long address, long bytes) {
    return present(REALLOC.call(address, bytes));
  }

  public static ByteBuffer view(long address, long bytes) {
    return MemorySegment.ofAddress(address)
        .reinterpret(bytes)
        .asByteBuffer()
        .order(ByteOrder.nativeOrder());
  }

  public static int integer(long address) {
    return view(address, Integer.BYTES).getInt();
  }

  public static long pointer(long address) {
    return view(address, Long.BYTES).getLong();
  }

  public static byte[] bytes(long address, long length) {
    byte[] bytes = new byte[Math.toIntExact(length)];
    view(address, length).get(bytes);
    return bytes;
  }

  /** Empty for a null pointer. */
  public static String string(long address) {
    return address == 0 ? "" : RawText.decode(bytes(address, STRLEN.call(address)));
  }

  /** The entries of an array that ends in a null pointer, or that is itself null. */
  public static List<Long> pointers(long array) {
    List<Long> entries = new ArrayList<>();
    for (long slot = array; slot != 0 && pointer(slot) != 0; slot += Long.BYTES) {
      entries.add(pointer(slot));
    }
    return entries;
  }

  public static List<String> strings(long array) {
    List<String> strings = new ArrayList<>();
    for (long entry : pointers(array)) {
      strings.add(string(entry));
    }
    return strings;
  }

  private static long present(long address) {
    if (address == 0) {
      throw new OutOfMemoryError("no native memory left");
    }
    return address;
  }
}
