package mpi;

import java.util.Objects;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * One call of an MPI routine: its arguments are added, it runs, and it is closed. Calls come from a
 * pool, so a steady program makes no garbage, a user function can call MPI in turn, and no memory
 * is tied to a thread.
 */
final class Call extends BufferArguments implements AutoCloseable {
  private Call() {}

  /** A call that is done with its buffers when it returns. */
  static Call blocking() {
    Call idle = CallPool.take();
    return idle != null ? idle : new Call();
  }

  /** A call after which MPI goes on using the buffers, or their stand-ins. */
  static Call nonBlocking() {
    Call call = blocking();
    call.retained = new Retained();
    return call;
  }

  /** A non-blocking call whose buffers must be native, since no request tells when it is done. */
  static Call oneSided() {
    Call call = nonBlocking();
    Objects.requireNonNull(call.retained).nativeOnly = true;
    return call;
  }

  boolean isBlocking() {
    return retained == null;
  }

  /** Calls the routine and returns its error code. */
  int invoke(Routine routine) throws MPIException {
    return routine.invoke(arguments);
  }

  /** Calls a routine that fills its output buffers completely. */
  void run(Routine routine) throws MPIException {
    Errors.check(invoke(routine));
    if (retained == null) {
      buffers.copyBack(Long.MAX_VALUE);
    }
  }

  /** Calls whichever form suits this call. A blocking one gives the null request. */
  Request run(Routine blocking, Routine nonBlocking) throws MPIException {
    if (retained != null) {
      return start(nonBlocking);
    }
    run(blocking);
    return MPI.REQUEST_NULL;
  }

  /** Calls a routine whose last parameter receives a handle or a number. */
  long result(Routine routine) throws MPIException {
    long slot = output(Long.BYTES);
    run(routine);
    return Memory.getLong(slot);
  }

  /** Calls a routine whose last parameter receives a status, which tells how much data arrived. */
  Status status(Routine routine) throws MPIException {
    long status = output(Status.BYTES);
    Errors.check(invoke(routine));
    if (buffers.needCopyBack()) {
      buffers.copyBack(bytesReceived(status));
    }
    return Status.read(status);
  }

  /** Calls a routine whose last parameters receive a flag and, if that is set, a status. */
  @Nullable Status statusIfReady(Routine routine) throws MPIException {
    long ready = outputInts(1);
    Status status = status(routine);
    return Memory.getInt(ready) == 0 ? null : status;
  }

  /** Calls a routine whose last parameter receives a request. */
  Request start(Routine routine) throws MPIException {
    return new Request(result(routine)).retaining(keep());
  }

  /** Takes over what MPI goes on using, once a non-blocking call has succeeded. */
  Retained keep() {
    Retained kept = Objects.requireNonNull(retained);
    retained = null;
    buffers.handOver(kept);
    kept.hold();
    return kept;
  }

  /** Ends the call, and then throws what a user function threw during it. */
  @Override
  public void close() throws MPIException {
    UserOperation borrowed = operation;
    Retained unstarted = retained;
    operation = null;
    retained = null;
    recycle();
    if (unstarted != null) {
      unstarted.release();
    }
    if (borrowed != null) {
      borrowed.giveBack();
    }
  }

  private long bytesReceived(long status) throws MPIException {
    argumentCount = 0;
    long bytes = value(status).value(Status.RAW_BYTE).output(Long.BYTES);
    // This is the quicker of the two, but answers UNDEFINED past 2 GB.
    Errors.check(invoke(Routine.Get_count));
    if (Memory.getInt(bytes) < 0) {
      Errors.check(invoke(Routine.Get_elements_x));
    }
    return Memory.getLong(bytes);
  }

  private void recycle() {
    buffers.close();
    argumentCount = 0;
    packing(false);
    scratch.reset();
    if (!CallPool.offer(this)) {
      scratch.close();
    }
  }
}
