package mpi;

import java.lang.reflect.Array;
import java.nio.Buffer;
import mpi.ffi.DirectBuffers;
import mpi.ffi.Memory;
import mpi.ffi.Primitive;
import org.jspecify.annotations.Nullable;

/**
 * One buffer of a call in {@link PlainCalls}: a direct buffer that MPI can use as it is, or a short
 * array, of the datatype's own element. Anything else, mistakes included, is {@link UserBuffer}'s.
 */
final class PlainBuffer {
  /** The address that says that a buffer is not plain. */
  static final long NOT_PLAIN = 0;

  /** A longer message takes so long that the general way adds nothing to speak of. */
  private static final int MAX_ARRAY_BYTES = 2048;

  private final long arrayCopy = Memory.allocate(MAX_ARRAY_BYTES);

  /** The bytes of a message, or 0 if it is empty or its datatype is not plain. */
  static long bytes(int count, Datatype type) {
    return count > 0 && type.isPlain() ? count * type.layout().size() : 0;
  }

  /** The address of a plain direct buffer that holds so many bytes. */
  static long directAddress(Buffer buffer, Access access, long bytes, Datatype type) {
    Primitive element = Primitive.of(buffer);
    if (!buffer.isDirect()
        || (element != type.element() && element != Primitive.BYTE)
        || bytes > (long) buffer.capacity() * element.bytes()
        || (access != Access.READ && buffer.isReadOnly())
        || !element.hasNativeOrder(buffer)) {
      return NOT_PLAIN;
    }
    DirectBuffers.Entry known = DirectBuffers.find(buffer);
    return known.arena() == null ? known.address() : NOT_PLAIN;
  }

  /** Where MPI finds so many bytes of the buffer: in place, or in this object's copy. */
  long open(@Nullable Object buffer, Access access, long bytes, Datatype type) {
    if (buffer instanceof Buffer nio) {
      return directAddress(nio, access, bytes, type);
    }
    Primitive element = type.element();
    if (buffer == null
        || bytes > MAX_ARRAY_BYTES
        || Primitive.ofArray(buffer) != element
        || bytes > (long) Array.getLength(buffer) * element.bytes()) {
      return NOT_PLAIN;
    }
    if (access != Access.WRITE) {
      element.copyToNative(buffer, 0, arrayCopy, bytes);
    }
    return arrayCopy;
  }

  /** Whether an address from {@link #open} is the copy, which {@link #copyBack} must deliver. */
  boolean isCopy(long address) {
    return address == arrayCopy;
  }

  void copyBack(Object array, long bytes, Datatype type) {
    type.element().copyToHeap(arrayCopy, array, 0, bytes);
  }
}
