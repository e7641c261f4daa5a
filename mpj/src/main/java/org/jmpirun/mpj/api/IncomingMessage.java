package org.jmpirun.mpj.api;

import org.jspecify.annotations.Nullable;

/** A posted receive. The array changes only when the program finds it complete. */
final class IncomingMessage implements Transfer {
  private final Session session;
  private final ReceiveBuffer buffer;
  private final NativeBlock head;
  private final mpi.Request request;
  private volatile boolean cancelling;

  IncomingMessage(Session session, mpi.Comm comm, ReceiveBuffer buffer, int source, int tag) {
    this.session = session;
    this.buffer = buffer;
    int engineTag = Engine.tagOrAny(tag);
    head = NativeBlock.of(buffer.headBytes());
    try {
      request =
          comm.iRecv(
              head.segment(), head.words(), mpi.MPI.LONG, Engine.sourceOrAny(source), engineTag);
    } catch (mpi.MPIException e) {
      head.close();
      throw Engine.translated(e);
    }
  }

  @Override
  public @Nullable Status poll() {
    try {
      mpi.Status status = request.testStatus();
      return status == null ? null : finish(status);
    } catch (mpi.MPIException e) {
      throw failed(e);
    }
  }

  @Override
  public Status await() {
    try {
      return finish(request.waitStatus());
    } catch (mpi.MPIException e) {
      throw failed(e);
    }
  }

  @Override
  public void cancel() {
    if (!request.isNull()) {
      cancelling = true;
      Engine.run(request::cancel);
    }
  }

  /** Ends a receive that the program never completed, and leaves its array alone. */
  void abandon() {
    cancel();
    Engine.run(request::free);
  }

  private Status finish(mpi.Status status) throws mpi.MPIException {
    session.openReceives.remove(this);
    if (cancelling && status.isCancelled()) {
      head.close();
      return Status.cancelled();
    }
    return ArrivedMessage.of(status, head).deliver(session, buffer);
  }

  private MPIException failed(mpi.MPIException cause) {
    session.openReceives.remove(this);
    if (request.isNull()) {
      head.close();
    }
    return Engine.translated(cause);
  }
}
