package org.jmpirun.gpu.ffi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.LongConsumer;
import mpi.ffi.Memory;
import mpi.ffi.Scratch;

/** Passes values to a driver by pointer, and reads what it stores through one. */
final class CallMemory implements AutoCloseable {
  private final Scratch scratch = new Scratch();

  /** The number that a call stores: of up to 64 bits, as our machines are little-endian. */
  static long number(LongConsumer call) {
    try (Scratch memory = new Scratch()) {
      long result = memory.allocateZeroed(Long.BYTES);
      call.accept(result);
      return Memory.getLong(result);
    }
  }

  /** The bytes that a call stores. */
  static byte[] bytes(long size, LongConsumer call) {
    try (Scratch memory = new Scratch()) {
      long result = memory.allocateZeroed(size);
      call.accept(result);
      return Memory.segment(result, size).toArray(JAVA_BYTE);
    }
  }

  /** The string that a call stores, without the blanks round it. */
  static String text(long size, LongConsumer call) {
    return new String(bytes(size, call), UTF_8).split("\0", 2)[0].strip();
  }

  long of(byte[] bytes) {
    long address = scratch.allocate(bytes.length);
    Memory.segment(address, bytes.length).copyFrom(MemorySegment.ofArray(bytes));
    return address;
  }

  long of(String text) {
    return scratch.string(text);
  }

  long ofLongs(long... values) {
    long address = scratch.allocate((long) values.length * Long.BYTES);
    for (int i = 0; i < values.length; i++) {
      Memory.putLong(address + (long) i * Long.BYTES, values[i]);
    }
    return address;
  }

  long ofStrings(List<String> texts) {
    return ofLongs(texts.stream().mapToLong(this::of).toArray());
  }

  @Override
  public void close() {
    scratch.close();
  }
}
