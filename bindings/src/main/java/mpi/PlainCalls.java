package mpi;

import static mpi.PlainBuffer.NOT_PLAIN;

import java.lang.ref.Reference;
import java.nio.Buffer;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import mpi.ffi.NativeFunction;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for the calls whose latency counts most: predefined elements in {@link PlainBuffer}s,
 * from the first calling thread, which alone uses the memory here. It halves what a {@link Call}
 * adds. Where the short cut doesn't apply, a method does nothing and returns false or null.
 */
final class PlainCalls {
  private static final long IN_PLACE = Handle.IN_PLACE.value();
  private static final long[] ARGUMENTS = new long[NativeFunction.MAX_ARGUMENTS];
  private static final PlainBuffer SENT = new PlainBuffer();
  private static final PlainBuffer RECEIVED = new PlainBuffer();
  private static final long STATUS = Memory.allocate(Status.BYTES + Long.BYTES);
  private static final long RESULT = STATUS + Status.BYTES;

  private PlainCalls() {}

  static boolean send(
      Routine routine,
      Comm comm,
      @Nullable Object buffer,
      int count,
      Datatype type,
      int peer,
      int tag)
      throws MPIException {
    long bytes = bytes(count, type);
    long address = bytes == 0 ? NOT_PLAIN : SENT.open(buffer, Access.READ, bytes, type);
    if (address == NOT_PLAIN) {
      return false;
    }
    setMessage(address, count, type, peer, tag, comm);
    call(routine, buffer, null);
    return true;
  }

  static @Nullable Status receive(
      Comm comm, @Nullable Object buffer, int count, Datatype type, int peer, int tag)
      throws MPIException {
    long bytes = bytes(count, type);
    // To copy a short array both ways is quicker than to ask how much of it arrived.
    long address = bytes == 0 ? NOT_PLAIN : RECEIVED.open(buffer, Access.UPDATE, bytes, type);
    if (buffer == null || address == NOT_PLAIN) {
      return null;
    }
    setMessage(address, count, type, peer, tag, comm);
    ARGUMENTS[6] = STATUS;
    // A receive leaves the status's error field as it finds it.
    Memory.clear(STATUS, Status.BYTES);
    // Made while the message is on its way, and not after.
    Status status = new Status();
    call(Routine.Recv, buffer, null);
    if (RECEIVED.isCopy(address)) {
      RECEIVED.copyBack(buffer, bytes, type);
    }
    status.load(STATUS);
    return status;
  }

  /** Starts a send or a receive. */
  static @Nullable Request start(
      Routine routine,
      Access access,
      Comm comm,
      Object buffer,
      int count,
      Datatype type,
      int peer,
      int tag)
      throws MPIException {
    long bytes = bytes(count, type);
    long address =
        bytes > 0 && buffer instanceof Buffer nio
            ? (access == Access.READ ? SENT : RECEIVED).directAddress(nio, access, bytes, type)
            : NOT_PLAIN;
    if (address == NOT_PLAIN) {
      return null;
    }
    setMessage(address, count, type, peer, tag, comm);
    ARGUMENTS[6] = RESULT;
    call(routine, buffer, null);
    Retained retained = new Retained();
    retained.keepReachable(buffer);
    retained.hold();
    return new Request(Memory.getHandle(RESULT, 0)).retaining(retained);
  }

  /** A send buffer that is null means in place. */
  static boolean allReduce(
      Comm comm, @Nullable Object send, @Nullable Object receive, int count, Datatype type, Op op)
      throws MPIException {
    long bytes = bytes(count, type);
    if (bytes == 0 || op.uf != null || receive == null) {
      return false;
    }
    long input = send == null ? IN_PLACE : SENT.open(send, Access.READ, bytes, type);
    long output = RECEIVED.open(receive, send == null ? Access.UPDATE : Access.WRITE, bytes, type);
    if (input == NOT_PLAIN || output == NOT_PLAIN) {
      return false;
    }
    ARGUMENTS[0] = input;
    ARGUMENTS[1] = output;
    ARGUMENTS[2] = count;
    ARGUMENTS[3] = type.committed();
    ARGUMENTS[4] = op.live();
    ARGUMENTS[5] = comm.live();
    call(Routine.Allreduce, send, receive);
    if (RECEIVED.isCopy(output)) {
      RECEIVED.copyBack(receive, bytes, type);
    }
    return true;
  }

  /** A user function may call MPI from within a call that is using the memory here. */
  private static long bytes(int count, Datatype type) {
    return CallingThread.isFirstOutsideMpi() ? PlainBuffer.bytes(count, type) : 0;
  }

  private static void setMessage(
      long address, int count, Datatype type, int peer, int tag, Comm comm) throws MPIException {
    ARGUMENTS[0] = address;
    ARGUMENTS[1] = count;
    ARGUMENTS[2] = type.committed();
    ARGUMENTS[3] = peer;
    ARGUMENTS[4] = tag;
    ARGUMENTS[5] = comm.live();
  }

  /** Keeps direct buffers from being collected while MPI has their addresses. */
  private static void call(Routine routine, @Nullable Object buffer, @Nullable Object other)
      throws MPIException {
    try {
      Errors.check(routine.invoke(ARGUMENTS));
    } finally {
      Reference.reachabilityFence(buffer);
      Reference.reachabilityFence(other);
    }
  }
}
