package mpi;

/**
 * The calls of {@link Comm} that reduce one number, with no buffer, count or datatype. All ranks
 * must pass the same type of number. They throw {@link UncheckedMPIException}.
 */
public sealed interface ScalarReductions permits Comm {
  /** Combines all ranks' values, and returns the result on every rank. */
  default double allReduce(double value, Op op) {
    return toAll(new double[] {value}, new double[1], MPI.DOUBLE, op)[0];
  }

  /** As {@link #allReduce(double, Op)}, of longs. */
  default long allReduce(long value, Op op) {
    return toAll(new long[] {value}, new long[1], MPI.LONG, op)[0];
  }

  /** As {@link #allReduce(double, Op)}, of ints. */
  default int allReduce(int value, Op op) {
    return toAll(new int[] {value}, new int[1], MPI.INT, op)[0];
  }

  /** As {@link #allReduce(double, Op)}, of booleans, as with {@link MPI#LAND}. */
  default boolean allReduce(boolean value, Op op) {
    return toAll(new boolean[] {value}, new boolean[1], MPI.BOOLEAN, op)[0];
  }

  /** Combines all ranks' values, and returns the result at the root and 0 elsewhere. */
  default double reduce(double value, Op op, int root) {
    return toRoot(new double[] {value}, new double[1], MPI.DOUBLE, op, root)[0];
  }

  /** As {@link #reduce(double, Op, int)}, of longs. */
  default long reduce(long value, Op op, int root) {
    return toRoot(new long[] {value}, new long[1], MPI.LONG, op, root)[0];
  }

  /** As {@link #reduce(double, Op, int)}, of ints. */
  default int reduce(int value, Op op, int root) {
    return toRoot(new int[] {value}, new int[1], MPI.INT, op, root)[0];
  }

  private <A> A toAll(A value, A result, Datatype type, Op op) {
    try {
      ((Comm) this).allReduce(value, result, 1, type, op);
      return result;
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  private <A> A toRoot(A value, A result, Datatype type, Op op, int root) {
    try {
      ((Comm) this).reduce(value, result, 1, type, op, root);
      return result;
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }
}
