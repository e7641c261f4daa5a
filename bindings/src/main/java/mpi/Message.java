package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/** A message that a probe has taken out of the queue, so that no other thread can receive it. */
@SuppressWarnings("ProtectedMembersInFinalClass")
public final class Message {
  private static final long NULL = Handle.MESSAGE_NULL.value();

  /** The library's handle. */
  protected long handle = NULL;

  /** An object that holds no message yet. */
  public Message() {}

  /** Whether this holds no message. */
  public boolean isNull() {
    return handle == NULL;
  }

  /** Says whether this holds a message. */
  @Override
  public String toString() {
    return isNull() ? "Message[null]" : "Message[probed]";
  }

  /** Whether this holds the empty message of a probe for {@link MPI#PROC_NULL}. */
  public boolean isNoProc() {
    return handle == Handle.MESSAGE_NO_PROC.value();
  }

  /** Waits for a matching message, and takes it. */
  public Status mProbe(int source, int tag, Comm comm) throws MPIException {
    try (Call call = Call.blocking()) {
      long slot = call.values(source, tag, comm.live()).inOut(NULL);
      Status status = call.status(Routine.Mprobe);
      handle = Memory.getLong(slot);
      return status;
    }
  }

  /** Takes a matching message if one has arrived, and returns null otherwise. */
  public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
    try (Call call = Call.blocking()) {
      long found = call.values(source, tag, comm.live()).outputInts(1);
      long slot = call.inOut(NULL);
      Status status = call.status(Routine.Improbe);
      if (Memory.getInt(found) == 0) {
        return null;
      }
      handle = Memory.getLong(slot);
      return status;
    }
  }

  /** Receives the message. */
  public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    try (Call call = Call.blocking()) {
      return consume(call, buf, count, type).status(Routine.Mrecv);
    }
  }

  /** Starts receiving the message. */
  public Request imRecv(Buffer buf, int count, Datatype type) throws MPIException {
    return startReceiving(buf, count, type);
  }

  /** As {@link #imRecv(Buffer, int, Datatype)}, on native segments. */
  public Request imRecv(MemorySegment buf, int count, Datatype type) throws MPIException {
    return startReceiving(buf, count, type);
  }

  /** As {@link #imRecv(Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request imRecv(Object buf, int count, Datatype type) {
    return Unchecked.get(() -> startReceiving(buf, count, type));
  }

  private Request startReceiving(Object buf, int count, Datatype type) throws MPIException {
    try (Call call = Call.nonBlocking()) {
      return consume(call, buf, count, type).start(Routine.Imrecv);
    }
  }

  /** MPI uses up the message even if the receive then fails. */
  private Call consume(Call call, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    if (isNull()) {
      throw Errors.of(Constant.ERR_REQUEST, "there is no message to receive: probe for one first");
    }
    call.data(buf, Access.WRITE, count, type).inOut(handle);
    handle = NULL;
    return call;
  }
}
