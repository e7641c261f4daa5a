package org.jmpirun.mpj.api;

import java.lang.foreign.MemorySegment;
import mpi.ffi.Memory;

/** Native memory in whole words, which messages are counted in so that they may pass 2 GiB. */
record NativeBlock(long address, int words) implements AutoCloseable {
  static NativeBlock of(long bytes) {
    int words = Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES));
    return new NativeBlock(Memory.allocate((long) words * Long.BYTES), words);
  }

  /** A block to send, whose padding shows nothing of what the memory held before. */
  static NativeBlock padded(long bytes) {
    NativeBlock block = of(bytes);
    if (block.words > 0) {
      Memory.putLong(block.address + block.bytes() - Long.BYTES, 0);
    }
    return block;
  }

  long bytes() {
    return (long) words * Long.BYTES;
  }

  MemorySegment segment() {
    return Memory.segment(address, bytes());
  }

  @Override
  public void close() {
    Memory.free(address);
  }
}
