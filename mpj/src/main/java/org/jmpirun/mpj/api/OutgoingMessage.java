package org.jmpirun.mpj.api;

import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A send from a native copy. The program and the {@link Outbox} may both try to complete it. */
final class OutgoingMessage implements Transfer {
  final mpi.Comm comm;

  /** What it adds to the outbox's backlog; 0 unless the program can't wait for it. */
  final long backlogBytes;

  private final ReentrantLock lock = new ReentrantLock();
  private final NativeBlock block;
  private final mpi.Request request;
  private volatile boolean done;

  /** Starts the send, and takes over the block. */
  OutgoingMessage(
      mpi.Comm comm, NativeBlock block, int dest, int tag, boolean synchronous, long backlogBytes) {
    this.comm = comm;
    this.block = block;
    this.backlogBytes = backlogBytes;
    try {
      request =
          synchronous
              ? comm.isSend(block.segment(), block.words(), mpi.MPI.LONG, dest, tag)
              : comm.iSend(block.segment(), block.words(), mpi.MPI.LONG, dest, tag);
    } catch (mpi.MPIException e) {
      block.close();
      throw Engine.translated(e);
    }
  }

  boolean isDone() {
    if (!done && lock.tryLock()) {
      try {
        if (!done && Engine.get(request::test)) {
          finish();
        }
      } finally {
        lock.unlock();
      }
    }
    return done;
  }

  @Override
  public @Nullable Status poll() {
    return isDone() ? Status.empty() : null;
  }

  @Override
  public Status await() {
    lock.lock();
    try {
      if (!done) {
        Engine.run(request::waitFor);
        finish();
      }
    } finally {
      lock.unlock();
    }
    return Status.empty();
  }

  /** Gives up a message that nobody will receive. The library may still point to the block. */
  void abandon() {
    Engine.run(request::free);
  }

  private void finish() {
    done = true;
    block.close();
  }
}
