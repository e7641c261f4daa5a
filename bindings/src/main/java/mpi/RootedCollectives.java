package mpi;

import mpi.ffi.Constant;
import org.jspecify.annotations.Nullable;

/**
 * Broadcast, gather and scatter. Each closes the call that it is given, blocking or not. Libraries
 * let a rank expect more than it is sent, so where no check can show that, its buffer is updated,
 * not just written.
 */
final class RootedCollectives {
  private RootedCollectives() {}

  static Request bcast(
      Call call, Comm comm, @Nullable Object buffer, int count, Datatype type, int root)
      throws MPIException {
    try (call) {
      Membership self = comm.membership();
      Access access = self.isRoot(root) ? Access.READ : Access.UPDATE.onlyIf(self.hasBlock(root));
      call.packing(true);
      if (self.inter() && !call.isBlocking() && Workarounds.INTER_IBCAST_WRONG_ROOT) {
        call.data(buffer, access.onlyIf(self.isRoot(root)), count, type).sameForAll(self.peers());
        call.data(buffer, access.onlyIf(self.hasBlock(root)), count, type);
        return call.value(root).value(comm.live()).start(Routine.Iscatterv);
      }
      if (access == Access.NONE) {
        // Libraries skip a broadcast of nothing, and this rank would then number later calls
        // wrongly.
        call.unused(null, count, type);
      } else {
        call.data(buffer, access, count, type);
      }
      return call.value(root).value(comm.live()).run(Routine.Bcast, Routine.Ibcast);
    }
  }

  static Request gather(
      Call call,
      Comm comm,
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    try (call) {
      Membership self = comm.membership();
      boolean isRoot = self.isRoot(root);
      call.packing(true);
      boolean sends = self.hasBlock(root) && !Call.isInPlace(send);
      if (isRoot && !sends) {
        call.unused(self.inter() ? null : send, receiveCount, receiveType);
      } else {
        call.data(send, Access.READ.onlyIf(sends), sendCount, sendType);
      }
      if (sends && !isRoot) {
        call.unused(null, sendCount, sendType);
      } else {
        call.data(receive, Access.UPDATE.onlyIf(isRoot), receiveCount, receiveType, self.peers());
      }
      if (isRoot) {
        self.requireOwnBlockFits(sendCount, sendType, receiveCount, receiveType);
      }
      return call.value(root).value(comm.live()).run(Routine.Gather, Routine.Igather);
    }
  }

  static Request gatherv(
      Call call,
      Comm comm,
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      Datatype receiveType,
      int root)
      throws MPIException {
    try (call) {
      Membership self = comm.membership();
      call.packing(true);
      call.data(send, Access.READ.onlyIf(self.hasBlock(root)), sendCount, sendType);
      if (self.isRoot(root)) {
        Blocks blocks = new Blocks(counts, displacements, self.peers());
        call.blocks(receive, Access.UPDATE, blocks, receiveType);
        if (!self.inter() && !Call.isInPlace(send)) {
          self.requireOwnBlockFits(sendCount, sendType, blocks.count(root), receiveType);
        }
      } else {
        addNoBlocks(call, self, root, send);
      }
      return call.value(root).value(comm.live()).run(Routine.Gatherv, Routine.Igatherv);
    }
  }

  static Request scatter(
      Call call,
      Comm comm,
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    try (call) {
      Membership self = comm.membership();
      boolean isRoot = self.isRoot(root);
      call.packing(true);
      boolean receives = self.hasBlock(root) && !Call.isInPlace(receive);
      if (receives && !isRoot) {
        call.unused(null, receiveCount, receiveType);
      } else {
        call.data(send, Access.READ.onlyIf(isRoot), sendCount, sendType, self.peers());
      }
      if (isRoot && !receives) {
        call.unused(self.inter() ? null : receive, sendCount, sendType);
      } else {
        call.data(receive, Access.UPDATE.onlyIf(receives), receiveCount, receiveType);
      }
      if (isRoot) {
        self.requireOwnBlockFits(sendCount, sendType, receiveCount, receiveType);
      }
      return call.value(root).value(comm.live()).run(Routine.Scatter, Routine.Iscatter);
    }
  }

  static Request scatterv(
      Call call,
      Comm comm,
      @Nullable Object send,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    try (call) {
      Membership self = comm.membership();
      call.packing(true);
      if (self.isRoot(root)) {
        call.blocks(send, Access.READ, new Blocks(counts, displacements, self.peers()), sendType);
      } else {
        addNoBlocks(call, self, root, receive);
      }
      call.data(receive, Access.UPDATE.onlyIf(self.hasBlock(root)), receiveCount, receiveType);
      return call.value(root).value(comm.live()).run(Routine.Scatterv, Routine.Iscatterv);
    }
  }

  private static void addNoBlocks(Call call, Membership self, int root, @Nullable Object ownBlock)
      throws MPIException {
    if (Call.isInPlace(ownBlock) && self.hasBlock(root)) {
      throw Errors.of(
          Constant.ERR_ROOT,
          "only the root calls the form with counts and displacements but one buffer");
    }
    call.value(0).value(0).value(0).value(MPI.BYTE.handle);
  }
}
