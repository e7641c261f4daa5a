package org.jmpirun.mpj.api;

import mpi.ffi.Memory;

/**
 * The start of every message between two ranks. It lets a probe count elements of any type, as MPJ
 * Express's does. A receive that is posted can't grow, so a long run of objects or packed bytes
 * follows apart, as a tail, on a communicator that the program never sees.
 *
 * @param bytes the length of the content
 * @param tailSource the sender's rank in the world, or {@link #NO_TAIL}
 */
record MessageHeader(BaseType base, int elements, long bytes, int tailSource, int tailTag) {
  static final int BYTES = 24;
  static final int NO_TAIL = -1;

  /** Content of open length that is longer than this travels as a tail. */
  static final int MAX_INLINE_BYTES = 8192;

  static MessageHeader read(long address) {
    return new MessageHeader(
        BaseType.withCode(Memory.getInt(address)),
        Memory.getInt(address + 4),
        Memory.getLong(address + 8),
        Memory.getInt(address + 16),
        Memory.getInt(address + 20));
  }

  void write(long address) {
    Memory.putInt(address, base.code);
    Memory.putInt(address + 4, elements);
    Memory.putLong(address + 8, bytes);
    Memory.putInt(address + 16, tailSource);
    Memory.putInt(address + 20, tailTag);
  }

  boolean hasTail() {
    return tailSource != NO_TAIL;
  }
}
