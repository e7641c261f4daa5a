package org.jmpirun.mpj.api;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What all communicators share between {@link MPI#Init} and {@link MPI#Finalize}. */
final class Session {
  final Outbox outbox = new Outbox();
  final Set<IncomingMessage> openReceives = ConcurrentHashMap.newKeySet();
  final Set<Comm> communicators = ConcurrentHashMap.newKeySet();
  final int worldRank;

  /** A copy of the world for the tails of messages, and for ending. */
  final mpi.Intracomm hidden;

  private final AtomicInteger tails = new AtomicInteger();

  Session() throws mpi.MPIException {
    hidden = mpi.MPI.COMM_WORLD.dup();
    worldRank = hidden.getRank();
  }

  int nextTailTag() {
    return Math.floorMod(tails.getAndIncrement(), Engine.highestTag());
  }

  /**
   * MPJ Express lets a program end with messages unreceived and receives unmatched. MPI libraries
   * may hang or complain, so both are cleared away once every rank has come.
   */
  void end() throws mpi.MPIException {
    hidden.barrier();
    openReceives.forEach(IncomingMessage::abandon);
    int[] waiting = {1};
    while (waiting[0] != 0) {
      Receiver.discardAll(hidden);
      for (Comm comm : communicators) {
        Receiver.discardAll(comm.engine());
      }
      waiting[0] = outbox.isWaiting() ? 1 : 0;
      hidden.allReduce(waiting, 1, mpi.MPI.INT, mpi.MPI.MAX);
    }
    outbox.abandonAll();
    hidden.free();
    mpi.MPI.Finalize();
  }
}
