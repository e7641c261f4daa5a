package mpi;

import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Moves an {@link EncodedObject}. From rank to rank it is always one message, taken by a matched
 * probe, so that threads and wildcards cannot pair one object's length with another's content.
 */
final class ObjectTransfers {
  /** A message too long for a count of bytes is padded to whole blocks, and counted in those. */
  private static final int BLOCK_BYTES = 4096;

  /** The first step of a broadcast, which tells the length and holds all of a small object. */
  private static final int FIRST_BROADCAST_BYTES = 256;

  private static final int BROADCAST_PIECE_BYTES = 1 << 30;
  private static final long NO_MESSAGE = Handle.MESSAGE_NULL.value();

  private ObjectTransfers() {}

  static void send(EncodedObject object, Comm comm, int dest, int tag) throws MPIException {
    send(Routine.Send, object, comm, dest, tag);
  }

  /** Starts a send, which must complete before the object is changed or closed. */
  static Request startSending(EncodedObject object, Comm comm, int dest, int tag)
      throws MPIException {
    return new Request(send(Routine.Isend, object, comm, dest, tag));
  }

  /** Waits for a message, and returns its status. */
  static Status receive(EncodedObject object, Comm comm, int source, int tag) throws MPIException {
    if (SpareArray.isWanted()) {
      Status arrived = tryReceive(object, comm, source, tag);
      if (arrived != null) {
        return arrived;
      }
      SpareArray.prepare();
    }
    try (Call call = Call.blocking()) {
      long message = call.value(source).value(tag).value(comm.live()).inOut(NO_MESSAGE);
      Status status = call.status(Routine.Mprobe);
      take(object, message, status);
      return status;
    }
  }

  /** Receives a message if one has come, and returns its status; otherwise null. */
  static @Nullable Status tryReceive(EncodedObject object, Comm comm, int source, int tag)
      throws MPIException {
    try (Call call = Call.blocking()) {
      long found = call.value(source).value(tag).value(comm.live()).outputInts(1);
      long message = call.inOut(NO_MESSAGE);
      Status status = call.status(Routine.Improbe);
      if (Memory.getInt(found) == 0) {
        return null;
      }
      take(object, message, status);
      return status;
    }
  }

  /** Gives every rank the root's object. */
  static void broadcast(EncodedObject object, Comm comm, int root) throws MPIException {
    object.bytes.padTo(FIRST_BROADCAST_BYTES);
    broadcast(object, 0, FIRST_BROADCAST_BYTES, comm, root);
    if (!object.hasHeader()) {
      throw Errors.of(Constant.ERR_TYPE, "the root broadcast no object: all must make this call");
    }
    long length = object.length();
    object.bytes.resize(length);
    for (long done = FIRST_BROADCAST_BYTES; done < length; done += BROADCAST_PIECE_BYTES) {
      broadcast(object, done, Math.min(BROADCAST_PIECE_BYTES, length - done), comm, root);
    }
  }

  private static void broadcast(EncodedObject object, long offset, long bytes, Comm comm, int root)
      throws MPIException {
    comm.bcast(Memory.segment(object.bytes.address() + offset, bytes), (int) bytes, MPI.BYTE, root);
  }

  /** Returns the request's handle, if the routine makes one. */
  private static long send(Routine routine, EncodedObject object, Comm comm, int dest, int tag)
      throws MPIException {
    long length = object.length();
    boolean inBlocks = length > Integer.MAX_VALUE;
    long count = inBlocks ? Math.ceilDiv(length, BLOCK_BYTES) : length;
    if (inBlocks) {
      object.bytes.padTo(count * BLOCK_BYTES);
    }
    try (Datatype unit = inBlocks ? block() : MPI.BYTE;
        Call call = Call.blocking()) {
      call.value(object.bytes.address()).value(count).value(unit.handle);
      return call.value(dest).value(tag).value(comm.live()).result(routine);
    }
  }

  /** Receives the probed message whose handle is at an address. */
  private static void take(EncodedObject object, long message, Status status) throws MPIException {
    int bytes = status.getCount(MPI.BYTE);
    boolean inBlocks = bytes < 0;
    long count =
        inBlocks ? Math.ceilDiv(status.getElementsX(MPI.BYTE).getCount(), BLOCK_BYTES) : bytes;
    object.bytes.resize(inBlocks ? count * BLOCK_BYTES : count);
    try (Datatype unit = inBlocks ? block() : MPI.BYTE;
        Call call = Call.blocking()) {
      call.value(object.bytes.address()).value(count).value(unit.handle);
      call.value(message).ignoredStatus().run(Routine.Mrecv);
    }
  }

  private static Datatype block() throws MPIException {
    Datatype block = Datatype.createContiguous(BLOCK_BYTES, MPI.BYTE);
    block.commit();
    return block;
  }
}
