package org.jmpirun.mpj.api;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The receives and probes of one communicator. A probe takes messages out of the library to read
 * their headers. It takes all of a sender's up to the one that matches, and receives look here
 * first, so messages stay in order.
 */
final class Receiver {
  private final Session session;
  private final mpi.Comm comm;
  private final Deque<ArrivedMessage> probed = new ArrayDeque<>();

  Receiver(Session session, mpi.Comm comm) {
    this.session = session;
    this.comm = comm;
  }

  /** The lock keeps a probe from taking the message between the look here and the posting. */
  synchronized Transfer start(ReceiveBuffer buffer, int source, int tag) {
    if (source == MPI.PROC_NULL) {
      return new Transfer.Done(Status.fromNobody());
    }
    ArrivedMessage message = find(source, tag);
    if (message == null) {
      return new IncomingMessage(session, comm, buffer, source, tag);
    }
    probed.remove(message);
    return new Transfer() {
      @Override
      public Status poll() {
        return await();
      }

      @Override
      public Status await() {
        return message.deliver(session, buffer);
      }
    };
  }

  /** Starts a receive that the program may never complete. */
  Transfer startInBackground(ReceiveBuffer buffer, int source, int tag) {
    Transfer transfer = start(buffer, source, tag);
    if (transfer instanceof IncomingMessage posted) {
      session.openReceives.add(posted);
    }
    return transfer;
  }

  synchronized @Nullable Status probe(int source, int tag) {
    if (source == MPI.PROC_NULL) {
      return Status.fromNobody();
    }
    ArrivedMessage message = find(source, tag);
    if (message == null) {
      try {
        message = takeUpTo(source, tag);
      } catch (mpi.MPIException e) {
        throw Engine.translated(e);
      }
    }
    return message == null ? null : message.status();
  }

  synchronized void dropProbed() {
    probed.forEach(message -> message.head().close());
    probed.clear();
  }

  /** Receives and forgets all that has come. */
  static void discardAll(mpi.Comm comm) throws mpi.MPIException {
    mpi.Message message = new mpi.Message();
    for (mpi.Status status;
        (status = message.imProbe(mpi.MPI.ANY_SOURCE, mpi.MPI.ANY_TAG, comm)) != null; ) {
      receive(message, status).close();
    }
  }

  private @Nullable ArrivedMessage find(int source, int tag) {
    for (ArrivedMessage message : probed) {
      if (message.matches(source, tag)) {
        return message;
      }
    }
    return null;
  }

  /** Takes nothing unless a message matches. */
  private @Nullable ArrivedMessage takeUpTo(int source, int tag) throws mpi.MPIException {
    mpi.Status match = comm.iProbe(Engine.sourceOrAny(source), Engine.tagOrAny(tag));
    if (match == null) {
      return null;
    }
    mpi.Message message = new mpi.Message();
    do {
      mpi.Status status = message.mProbe(match.getSource(), mpi.MPI.ANY_TAG, comm);
      probed.add(ArrivedMessage.of(status, receive(message, status)));
    } while (!probed.getLast().matches(source, tag));
    return probed.getLast();
  }

  private static NativeBlock receive(mpi.Message message, mpi.Status status)
      throws mpi.MPIException {
    NativeBlock block = NativeBlock.of((long) status.getCount(mpi.MPI.LONG) * Long.BYTES);
    message.mRecv(block.segment(), block.words(), mpi.MPI.LONG);
    return block;
  }
}
