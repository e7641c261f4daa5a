package org.jmpirun.ranktools.collectives;

import java.nio.ByteBuffer;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPIException;
import mpi.Op;
import mpi.UserFunction;

/**
 * Checks that a reduction takes the first rank first and the last one last, which a sum can't show.
 */
final class OrderCheck extends UserFunction {
  private static final int HIGH_HALF = 0xFFFF0000;

  /**
   * Reduces with an operation that is associative but not commutative: it keeps the high half of
   * its left operand and the low half of its right one.
   */
  static boolean holdsFor(TimedCall call, Comm comm, int root) throws MPIException {
    int last = comm.getSize() - 1;
    Op op = new Op(new OrderCheck(), false);
    boolean right =
        call.gives(comm, root, op, i -> combine(TimedCall.sent(0, i), TimedCall.sent(last, i)));
    op.free();
    return right;
  }

  @Override
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) {
    int[] left = new int[Math.min(count, Ints.PIECE)];
    int[] right = new int[left.length];
    for (int start = 0; start < count; start += Ints.PIECE) {
      int length = Math.min(Ints.PIECE, count - start);
      in.asIntBuffer().get(start, left, 0, length);
      inOut.asIntBuffer().get(start, right, 0, length);
      for (int i = 0; i < length; i++) {
        right[i] = combine(left[i], right[i]);
      }
      inOut.asIntBuffer().put(start, right, 0, length);
    }
  }

  private static int combine(int left, int right) {
    return (left & HIGH_HALF) | (right & ~HIGH_HALF);
  }
}
