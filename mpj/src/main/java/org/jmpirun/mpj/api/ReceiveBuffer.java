package org.jmpirun.mpj.api;

import mpi.ffi.Primitive;
import org.jspecify.annotations.Nullable;

/** Where a receive puts its message: a slice of an array, or all of a {@code mpjbuf.Buffer}. */
final class ReceiveBuffer {
  private final ArraySlice slice;
  private final mpjbuf.@Nullable Buffer packed;

  ReceiveBuffer(@Nullable Object buffer, int offset, int count, Datatype type) {
    packed =
        buffer instanceof mpjbuf.Buffer whole && type.map.base == BaseType.PACKED ? whole : null;
    slice = ArraySlice.of(buffer, offset, packed == null ? count : 0, type);
  }

  /** The most that the first part of a message for this buffer can take. */
  long headBytes() {
    BaseType base = slice.base();
    long content =
        packed != null
            ? packed.getCapacity()
            : base == BaseType.OBJECT ? 0 : (long) slice.elements() * base.element.bytes();
    // The room for a short message of any kind lets a mistake be told by its header.
    return MessageHeader.BYTES + Math.max(content, MessageHeader.MAX_INLINE_BYTES);
  }

  /** Takes a message's content from native memory, and returns how many elements that was. */
  int fill(MessageHeader header, long address) {
    BaseType base = slice.base();
    if (header.base() != base && header.elements() > 0 && !isRepacking(header.base(), base)) {
      throw new MPIException(
          "a message of MPI." + header.base() + " cannot be received as MPI." + base);
    }
    if (header.elements() == 0 && packed == null) {
      return 0;
    }
    if (base == BaseType.OBJECT) {
      byte[] serialized = new byte[(int) header.bytes()];
      Primitive.BYTE.copyToHeap(address, serialized, 0, serialized.length);
      slice.storeObjects(Serialization.read(serialized, 0, serialized.length));
      return header.elements();
    }
    int elements = Math.toIntExact(header.bytes() / base.element.bytes());
    if (packed != null) {
      packed.setSize(elements);
      Primitive.BYTE.copyToHeap(address, packed.bytes(), 0, elements);
    } else {
      slice.read(address, elements);
    }
    return elements;
  }

  /** Packed bytes match primitives of any type. */
  private static boolean isRepacking(BaseType sent, BaseType received) {
    return (sent == BaseType.PACKED || received == BaseType.PACKED)
        && sent != BaseType.OBJECT
        && received != BaseType.OBJECT;
  }
}
