package mpi;

import org.jspecify.annotations.Nullable;

/**
 * The collectives in which all ranks play the same part. Each closes the call that it is given.
 * Receive buffers are updated, not just written: a peer may send less than this rank expects, and
 * one beyond a grid's edge sends nothing.
 */
enum Exchanges {
  AMONG_ALL,
  AMONG_NEIGHBORS;

  static Request barrier(Call call, Comm comm) throws MPIException {
    try (call) {
      if (!call.isBlocking()
          && Workarounds.INTER_IBARRIER_ENDS_EARLY
          && comm.membership().inter()) {
        call.ints(new int[1]).ints(new int[1]).value(1).reduction(MPI.INT, MPI.BOR);
        return call.value(comm.live()).start(Routine.Iallreduce);
      }
      return call.value(comm.live()).run(Routine.Barrier, Routine.Ibarrier);
    }
  }

  Request allGather(
      Call call,
      Comm comm,
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    try (call) {
      call.packing(this == AMONG_ALL);
      if (Call.isInPlace(send)) {
        call.unused(send, receiveCount, receiveType);
      } else {
        call.data(send, Access.READ, sendCount, sendType);
      }
      call.data(receive, Access.UPDATE, receiveCount, receiveType, sources(comm));
      if (hasOwnBlock(comm)) {
        comm.membership().requireOwnBlockFits(sendCount, sendType, receiveCount, receiveType);
      }
      call.value(comm.live());
      return this == AMONG_ALL
          ? call.run(Routine.Allgather, Routine.Iallgather)
          : call.run(Routine.Neighbor_allgather, Routine.Ineighbor_allgather);
    }
  }

  Request allGatherv(
      Call call,
      Comm comm,
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      Datatype receiveType)
      throws MPIException {
    try (call) {
      Blocks blocks = new Blocks(counts, displacements, sources(comm));
      call.packing(this == AMONG_ALL);
      call.data(send, Access.READ, sendCount, sendType);
      call.blocks(receive, Access.UPDATE, blocks, receiveType);
      if (hasOwnBlock(comm) && !Call.isInPlace(send)) {
        Membership self = comm.membership();
        self.requireOwnBlockFits(sendCount, sendType, blocks.count(self.rank()), receiveType);
      }
      call.value(comm.live());
      return this == AMONG_ALL
          ? call.run(Routine.Allgatherv, Routine.Iallgatherv)
          : call.run(Routine.Neighbor_allgatherv, Routine.Ineighbor_allgatherv);
    }
  }

  Request allToAll(
      Call call,
      Comm comm,
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    try (call) {
      if (this == AMONG_NEIGHBORS && comm.neighborOrder().needsBlocks()) {
        Blocks sent = Blocks.even(sendCount, destinations(comm));
        Blocks received = Blocks.even(receiveCount, sources(comm));
        return exchangeBlocks(call, comm, send, sent, sendType, receive, received, receiveType);
      }
      call.packing(this == AMONG_ALL);
      call.data(send, Access.READ, sendCount, sendType, destinations(comm));
      call.data(receive, Access.UPDATE, receiveCount, receiveType, sources(comm));
      if (hasOwnBlock(comm)) {
        comm.membership().requireOwnBlockFits(sendCount, sendType, receiveCount, receiveType);
      }
      call.value(comm.live());
      return this == AMONG_ALL
          ? call.run(Routine.Alltoall, Routine.Ialltoall)
          : call.run(Routine.Neighbor_alltoall, Routine.Ineighbor_alltoall);
    }
  }

  Request allToAllv(
      Call call,
      Comm comm,
      @Nullable Object send,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype sendType,
      @Nullable Object receive,
      int @Nullable [] receiveCounts,
      int @Nullable [] receiveDisplacements,
      Datatype receiveType)
      throws MPIException {
    try (call) {
      Blocks sent = new Blocks(sendCounts, sendDisplacements, destinations(comm));
      Blocks received = new Blocks(receiveCounts, receiveDisplacements, sources(comm));
      return exchangeBlocks(call, comm, send, sent, sendType, receive, received, receiveType);
    }
  }

  static Request allToAllw(
      Call call,
      Comm comm,
      Object send,
      int[] sendCounts,
      int[] sendOffsets,
      Datatype[] sendTypes,
      Object receive,
      int[] receiveCounts,
      int[] receiveOffsets,
      Datatype[] receiveTypes)
      throws MPIException {
    try (call) {
      int peers = comm.membership().peers();
      call.blocks(send, Access.READ, new Blocks(sendCounts, sendOffsets, peers), sendTypes);
      call.blocks(
          receive, Access.UPDATE, new Blocks(receiveCounts, receiveOffsets, peers), receiveTypes);
      return call.value(comm.live()).run(Routine.Alltoallw, Routine.Ialltoallw);
    }
  }

  private Request exchangeBlocks(
      Call call,
      Comm comm,
      @Nullable Object send,
      Blocks sent,
      Datatype sendType,
      @Nullable Object receive,
      Blocks received,
      Datatype receiveType)
      throws MPIException {
    Blocks slots =
        this == AMONG_ALL ? received : comm.neighborOrder().arrange(received, call.isBlocking());
    call.packing(this == AMONG_ALL).blocks(send, Access.READ, sent, sendType);
    call.blocks(receive, Access.UPDATE, slots, receiveType).value(comm.live());
    return this == AMONG_ALL
        ? call.run(Routine.Alltoallv, Routine.Ialltoallv)
        : call.run(Routine.Neighbor_alltoallv, Routine.Ineighbor_alltoallv);
  }

  private int sources(Comm comm) throws MPIException {
    return this == AMONG_ALL ? comm.membership().peers() : comm.degrees().in();
  }

  private int destinations(Comm comm) throws MPIException {
    return this == AMONG_ALL ? comm.membership().peers() : comm.degrees().out();
  }

  private boolean hasOwnBlock(Comm comm) throws MPIException {
    return this == AMONG_ALL && !comm.membership().inter();
  }
}
