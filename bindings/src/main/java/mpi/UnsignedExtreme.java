package mpi;

import java.nio.ByteBuffer;
import mpi.ffi.Primitive;

/** {@code MAX} and {@code MIN} of bytes and chars, for a library that compares them as signed. */
final class UnsignedExtreme extends UserFunction {
  private final boolean largest;

  private UnsignedExtreme(boolean largest) {
    this.largest = largest;
  }

  /** Whether the library would get this pair wrong. */
  static boolean isNeeded(Datatype type, Op op) {
    return Workarounds.UNSIGNED_AS_SIGNED
        && (op.equals(MPI.MAX) || op.equals(MPI.MIN))
        && (type.leaf().equals(MPI.BYTE) || type.leaf().equals(MPI.CHAR));
  }

  /** The operation to give the library. */
  static Op standingInFor(Datatype type, Op op) {
    // Reductions take no derived type with these operations, and the library says so.
    if (!isNeeded(type, op) || !(type.equals(MPI.BYTE) || type.equals(MPI.CHAR))) {
      return op;
    }
    return op.equals(MPI.MAX) ? Operations.MAX : Operations.MIN;
  }

  @Override
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) {
    for (int i = 0; i < count; i++) {
      if (type.element() == Primitive.BYTE) {
        inOut.put(i, (byte) pick(in.get(i) & 0xff, inOut.get(i) & 0xff));
      } else {
        inOut.putChar(2 * i, (char) pick(in.getChar(2 * i), inOut.getChar(2 * i)));
      }
    }
  }

  private int pick(int first, int second) {
    return largest ? Math.max(first, second) : Math.min(first, second);
  }

  private static final class Operations {
    static final Op MAX = new Op(new UnsignedExtreme(true), true);
    static final Op MIN = new Op(new UnsignedExtreme(false), true);
  }
}
