package org.jmpirun.mpj.api;

import mpi.ffi.Primitive;
import org.jspecify.annotations.Nullable;

/** {@link Comm#Pack}'s format: primitives as in a message, and objects after their length. */
final class Packing {
  private Packing() {}

  /** What a send or broadcast names. As in MPJ Express, a packed buffer goes whole. */
  static ArraySlice whole(@Nullable Object buffer, int offset, int count, Datatype type) {
    return buffer instanceof mpjbuf.Buffer packed && type.map.base == BaseType.PACKED
        ? ArraySlice.of(packed.bytes(), 0, packed.getSize(), MPI.PACKED)
        : ArraySlice.of(buffer, offset, count, type);
  }

  /** Objects have no size beforehand, and the buffer grows for them. */
  static int size(int count, Datatype type) {
    return Math.addExact(
        Math.multiplyExact(count, type.getByteSize()), mpjbuf.Buffer.SECTION_OVERHEAD);
  }

  static int pack(ArraySlice items, mpjbuf.Buffer buffer, int position) {
    requireContent(buffer, position, 0);
    if (items.base() == BaseType.OBJECT) {
      byte[] serialized = Serialization.write(items);
      int next =
          pack(ArraySlice.of(new int[] {serialized.length}, 0, 1, MPI.INT), buffer, position);
      return pack(ArraySlice.of(serialized, 0, serialized.length, MPI.BYTE), buffer, next);
    }
    int bytes = bytesOf(items);
    buffer.setSize(Math.addExact(position, bytes));
    try (NativeBlock block = NativeBlock.of(bytes)) {
      items.write(block.address());
      Primitive.BYTE.copyToHeap(block.address(), buffer.bytes(), position, bytes);
    }
    return position + bytes;
  }

  static int unpack(mpjbuf.Buffer buffer, int position, ArraySlice items) {
    if (items.base() == BaseType.OBJECT) {
      int[] length = new int[1];
      int next = unpack(buffer, position, ArraySlice.of(length, 0, 1, MPI.INT));
      requireContent(buffer, next, length[0]);
      items.storeObjects(Serialization.read(buffer.bytes(), next, length[0]));
      return next + length[0];
    }
    int bytes = bytesOf(items);
    requireContent(buffer, position, bytes);
    try (NativeBlock block = NativeBlock.of(bytes)) {
      Primitive.BYTE.copyToNative(buffer.bytes(), position, block.address(), bytes);
      items.read(block.address(), items.elements());
    }
    return position + bytes;
  }

  private static int bytesOf(ArraySlice items) {
    return Math.multiplyExact(items.elements(), items.base().element.bytes());
  }

  private static void requireContent(mpjbuf.Buffer buffer, int position, int bytes) {
    if (position < 0 || bytes < 0 || bytes > buffer.getSize() - position) {
      throw new MPIException(
          "the packed buffer holds "
              + buffer.getSize()
              + " bytes, so it has no "
              + bytes
              + " at position "
              + position
              + ". Pass the position that the last Pack or Unpack returned");
    }
  }
}
