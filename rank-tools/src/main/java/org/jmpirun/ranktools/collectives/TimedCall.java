package org.jmpirun.ranktools.collectives;

import java.nio.IntBuffer;
import java.util.function.IntUnaryOperator;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;

/**
 * One collective at one size, on direct buffers.
 *
 * @param count ints per rank; for alltoall, per pair of ranks
 * @param send holds {@link #sent} of this rank, and is never changed
 */
record TimedCall(TimedCollective collective, int count, IntBuffer send, IntBuffer receive) {
  private static final int RANK_STEP = 1_000_003;
  private static final int STALE = 0x5EADBEEF;

  /** Differs from rank to rank and place to place, so that a misplaced block shows. */
  static int sent(int rank, int index) {
    return rank * RANK_STEP + index;
  }

  String name() {
    return collective + " " + count * Integer.BYTES;
  }

  void run(Comm comm, int rank, int root, Op op) throws MPIException {
    switch (collective) {
      case ALLGATHER -> comm.allGather(send, count, MPI.INT, receive, count, MPI.INT);
      case ALLREDUCE -> comm.allReduce(send, receive, count, MPI.INT, op);
      case ALLTOALL -> comm.allToAll(send, count, MPI.INT, receive, count, MPI.INT);
      case BARRIER -> comm.barrier();
      case BCAST -> comm.bcast(rank == root ? send : receive, count, MPI.INT, root);
      case EXCHANGE -> {
        int ranks = comm.getSize();
        int before = (rank + ranks - 1) % ranks;
        comm.sendRecv(
            send, count, MPI.INT, (rank + 1) % ranks, 0, receive, count, MPI.INT, before, 0);
      }
      case GATHER -> comm.gather(send, count, MPI.INT, receive, count, MPI.INT, root);
      case REDUCE -> comm.reduce(send, receive, count, MPI.INT, op, root);
      case SCATTER -> comm.scatter(send, count, MPI.INT, receive, count, MPI.INT, root);
    }
  }

  /**
   * Writes what this rank is about to send. Bytes that are sent again untouched stay in the
   * receiver's cache, which flatters the kernel's single copy.
   */
  void rewrite(IntBuffer original, boolean isRoot, int ranks) {
    int length =
        switch (collective) {
          case ALLGATHER, ALLREDUCE, EXCHANGE, GATHER, REDUCE -> count;
          case ALLTOALL -> count * ranks;
          case BARRIER -> 0;
          case BCAST -> isRoot ? count : 0;
          case SCATTER -> isRoot ? count * ranks : 0;
        };
    send.put(0, original, 0, length);
  }

  /** Runs it with a sum, and checks every element that this rank gets. */
  boolean isRight(Comm comm, int root) throws MPIException {
    int rank = comm.getRank();
    int ranks = comm.getSize();
    int sumOfFirsts = (int) ((long) ranks * (ranks - 1) / 2) * RANK_STEP;
    return gives(
        comm,
        root,
        MPI.SUM,
        switch (collective) {
          case ALLREDUCE, REDUCE -> i -> sumOfFirsts + ranks * i;
          case ALLGATHER, GATHER -> i -> sent(i / count, i % count);
          case ALLTOALL -> i -> sent(i / count, rank * count + i % count);
          case BARRIER, BCAST -> i -> sent(root, i);
          case EXCHANGE -> i -> sent((rank + ranks - 1) % ranks, i);
          case SCATTER -> i -> sent(root, rank * count + i);
        });
  }

  boolean gives(Comm comm, int root, Op op, IntUnaryOperator expected) throws MPIException {
    int rank = comm.getRank();
    int received = received(rank == root, comm.getSize());
    Ints.fill(receive, received, _ -> STALE);
    run(comm, rank, root, op);
    return Ints.holds(receive, received, expected);
  }

  private int received(boolean isRoot, int ranks) {
    return switch (collective) {
      case ALLGATHER, ALLTOALL -> count * ranks;
      case ALLREDUCE, EXCHANGE, SCATTER -> count;
      case BARRIER -> 0;
      case BCAST -> isRoot ? 0 : count;
      case GATHER -> isRoot ? count * ranks : 0;
      case REDUCE -> isRoot ? count : 0;
    };
  }
}
