package mpi;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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

  /** Programs use one buffer over and over, which then needs no search. */
  private DirectBuffers.@Nullable Entry latest;

  /** The bytes of a message, or 0 if it is empty or its datatype is not plain. */
  static long bytes(int count, Datatype type) {
    return count > 0 && type.isPlain() ? count * type.layout().size() : 0;
  }

  /** The address of a plain direct buffer that holds so many bytes. */
  long directAddress(Buffer buffer, Access access, long bytes, Datatype type) {
    DirectBuffers.Entry known = latest;
    if (known == null || !known.buffer().refersTo(buffer)) {
      if (!buffer.isDirect()) {
        return NOT_PLAIN;
      }
      known = DirectBuffers.find(buffer);
      latest = known;
    }
    boolean plain =
        known.arena() == null
            && bytes <= known.bytes()
            && (access == Access.READ || !known.readOnly())
            && (buffer instanceof ByteBuffer raw
                ? raw.order().equals(ByteOrder.nativeOrder())
                : known.element() == type.element() && known.nativeOrder());
    return plain ? known.address() : NOT_PLAIN;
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
      copyIn(buffer, bytes, element);
    }
    return arrayCopy;
  }

  /** Whether an address from {@link #open} is the copy, which {@link #copyBack} must deliver. */
  boolean isCopy(long address) {
    return address == arrayCopy;
  }

  void copyBack(Object array, long bytes, Datatype type) {
    if (bytes == Double.BYTES && array instanceof double[] doubles) {
      doubles[0] = Double.longBitsToDouble(Memory.getLong(arrayCopy));
    } else if (bytes == Long.BYTES && array instanceof long[] longs) {
      longs[0] = Memory.getLong(arrayCopy);
    } else if (bytes == Integer.BYTES && array instanceof int[] ints) {
      ints[0] = Memory.getInt(arrayCopy);
    } else {
      type.element().copyToHeap(arrayCopy, array, 0, bytes);
    }
  }

  /** One number is the commonest short message, and the JDK's bulk copy takes 10 ns to start. */
  private void copyIn(Object array, long bytes, Primitive element) {
    if (bytes == Double.BYTES && array instanceof double[] doubles) {
      Memory.putLong(arrayCopy, Double.doubleToRawLongBits(doubles[0]));
    } else if (bytes == Long.BYTES && array instanceof long[] longs) {
      Memory.putLong(arrayCopy, longs[0]);
    } else if (bytes == Integer.BYTES && array instanceof int[] ints) {
      Memory.putInt(arrayCopy, ints[0]);
    } else {
      element.copyToNative(array, 0, arrayCopy, bytes);
    }
  }
}
