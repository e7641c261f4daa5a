package mpi;

import java.lang.foreign.MemorySegment;
import mpi.ffi.Memory;
import mpi.ffi.Primitive;

/**
 * A buffer's data without its gaps, in message order. Libraries get this where they would mishandle
 * the buffer's own datatype.
 */
final class PackedCopy implements Layout.Runs {
  private final long spread;
  private final long packed;
  private long next;
  private boolean packing;

  /** Takes the addresses of the data in its datatype's layout, and of the copy. */
  PackedCopy(long spread, long packed) {
    this.spread = spread;
    this.packed = packed;
  }

  long address() {
    return packed;
  }

  /** Takes a message's runs from its first on, and copies them in. */
  Layout.Runs packer() {
    return rewind(true);
  }

  /** Takes a message's runs from its first on, and copies them out. */
  Layout.Runs unpacker() {
    return rewind(false);
  }

  /** Reverses the bytes of each number in the copy, which holds so many items. */
  void swapBytes(Layout item, long count) {
    swapBytes(packed, item, count);
  }

  @Override
  public void accept(long offset, long bytes) {
    if (packing) {
      Memory.copy(spread + offset, next, bytes);
    } else {
      Memory.copy(next, spread + offset, bytes);
    }
    next += bytes;
  }

  private static void swapBytes(long address, Layout item, long count) {
    if (item.parts().isEmpty() && item.size() > 1) {
      Primitive number =
          item.size() == Short.BYTES
              ? Primitive.SHORT
              : item.size() == Integer.BYTES ? Primitive.INT : Primitive.LONG;
      MemorySegment numbers = Memory.segment(address, count * item.size());
      number.swapToNative(numbers, address, 0, numbers.byteSize());
    }
    // Packed items of one part are one longer run of that part.
    long together = item.parts().size() == 1 ? count : 1;
    long at = address;
    for (long done = 0; done < count && !item.parts().isEmpty(); done += together) {
      for (Layout.Part part : item.parts()) {
        long items = together * part.blocks() * part.count();
        swapBytes(at, part.item(), items);
        at += items * part.item().size();
      }
    }
  }

  private Layout.Runs rewind(boolean inwards) {
    packing = inwards;
    next = packed;
    return this;
  }
}
