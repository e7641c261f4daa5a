package mpi;

import org.jspecify.annotations.Nullable;

/**
 * The collectives that combine values. Each closes the call that it is given. A send buffer that is
 * null, or is the receive buffer, means in place.
 */
final class Reductions {
  private Reductions() {}

  static Request reduce(
      Call call,
      Comm comm,
      @Nullable Object send,
      @Nullable Object receive,
      int count,
      Datatype type,
      Op op,
      int root)
      throws MPIException {
    try (call) {
      call.packingFor(type, op);
      Membership self = comm.membership();
      boolean isRoot = self.isRoot(root);
      Object input = isRoot ? input(send, receive) : send == null ? receive : send;
      call.buffer(input, Access.READ.onlyIf(self.hasBlock(root)), Errors.requireCount(count), type);
      if (!isRoot && Workarounds.REDUCE_WRITES_NON_ROOT) {
        call.discarded(count, type);
      } else {
        call.buffer(receive, Access.afterSending(input).onlyIf(isRoot), count, type);
      }
      return call.value(count)
          .reduction(type, op)
          .value(root)
          .value(comm.live())
          .run(Routine.Reduce, Routine.Ireduce);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  static void allReduce(
      Comm comm, @Nullable Object send, @Nullable Object receive, int count, Datatype type, Op op)
      throws MPIException {
    if (!PlainCalls.allReduce(comm, send == receive ? null : send, receive, count, type, op)) {
      allReduce(Call.blocking(), comm, send, receive, count, type, op);
    }
  }

  static Request allReduce(
      Call call,
      Comm comm,
      @Nullable Object send,
      @Nullable Object receive,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    try (call) {
      call.packingFor(type, op);
      addBuffers(call, send, Errors.requireCount(count), receive, count, type);
      return call.value(count)
          .reduction(type, op)
          .value(comm.live())
          .run(Routine.Allreduce, Routine.Iallreduce);
    }
  }

  static Request reduceScatter(
      Call call,
      Comm comm,
      @Nullable Object send,
      @Nullable Object receive,
      int[] counts,
      Datatype type,
      Op op)
      throws MPIException {
    try (call) {
      call.packingFor(type, op);
      Membership self = comm.membership();
      long total = Blocks.total(counts, self.size());
      if (Workarounds.REDUCE_SCATTER_OVERLAPS && Call.isInPlace(input(send, receive))) {
        call.snapshot(receive, total, type)
            .buffer(receive, Access.WRITE, counts[self.rank()], type);
      } else {
        addBuffers(call, send, total, receive, counts[self.rank()], type);
      }
      return call.ints(counts)
          .reduction(type, op)
          .value(comm.live())
          .run(Routine.Reduce_scatter, Routine.Ireduce_scatter);
    }
  }

  static Request reduceScatterBlock(
      Call call,
      Comm comm,
      @Nullable Object send,
      @Nullable Object receive,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    if (count >= 0 && type.layout().size() == 0 && op.uf != null) {
      // Open MPI's non-blocking form refuses a datatype of no extent.
      return reduceScatterBlock(call, comm, send, receive, 0, MPI.BYTE, op);
    }
    try (call) {
      call.packingFor(type, op);
      addBuffers(
          call,
          send,
          (long) Errors.requireCount(count) * comm.membership().size(),
          receive,
          count,
          type);
      return call.value(count)
          .reduction(type, op)
          .value(comm.live())
          .run(Routine.Reduce_scatter_block, Routine.Ireduce_scatter_block);
    }
  }

  static Request scan(
      Call call,
      Comm comm,
      @Nullable Object send,
      @Nullable Object receive,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    try (call) {
      call.packingFor(type, op);
      addBuffers(call, send, Errors.requireCount(count), receive, count, type);
      return call.value(count)
          .reduction(type, op)
          .value(comm.live())
          .run(Routine.Scan, Routine.Iscan);
    }
  }

  static Request exScan(
      Call call,
      Comm comm,
      @Nullable Object send,
      @Nullable Object receive,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    try (call) {
      call.packingFor(type, op);
      Object input = input(send, receive);
      // Rank 0 gets no result, so its array must not be filled from the stand-in.
      Access access = comm.membership().rank() == 0 ? Access.UPDATE : Access.afterSending(input);
      call.buffer(input, Access.READ, Errors.requireCount(count), type)
          .buffer(receive, access, count, type);
      return call.value(count)
          .reduction(type, op)
          .value(comm.live())
          .run(Routine.Exscan, Routine.Iexscan);
    }
  }

  static void local(@Nullable Object in, @Nullable Object inOut, int count, Datatype type, Op op)
      throws MPIException {
    try (Call call = Call.blocking()) {
      call.buffer(in, Access.READ, Errors.requireCount(count), type)
          .buffer(inOut, Access.UPDATE, count, type);
      call.value(count).reduction(type, op).run(Routine.Reduce_local);
    }
  }

  private static void addBuffers(
      Call call,
      @Nullable Object send,
      long sendCount,
      @Nullable Object receive,
      int receiveCount,
      Datatype type)
      throws MPIException {
    Object input = input(send, receive);
    call.buffer(input, Access.READ, sendCount, type);
    call.buffer(
        receive,
        Access.afterSending(input),
        Call.isInPlace(input) ? sendCount : receiveCount,
        type);
  }

  @SuppressWarnings("ReferenceEquality")
  private static Object input(@Nullable Object send, @Nullable Object receive) {
    return send == null || send == receive ? Call.IN_PLACE : send;
  }
}
