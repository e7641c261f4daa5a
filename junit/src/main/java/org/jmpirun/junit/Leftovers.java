package org.jmpirun.junit;

import java.util.List;
import java.util.Objects;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;
import mpi.ffi.OpenRequests;

/** Finds what a test left in MPI that would give the next test on these ranks a wrong message. */
final class Leftovers {
  private Leftovers() {}

  /** All ranks call this. It also undoes a change of error handlers. */
  static void requireNone() throws MPIException {
    if (MPI.isFinalized()) {
      throw new AssertionError(
          "the test called MPI.Finalize. Leave that to @MpiTest, which starts and ends MPI");
    }
    if (OpenRequests.count() > 0) {
      throw new AssertionError(
          "the test left a request or a window open. Wait for each request, and close each window");
    }
    for (Intracomm comm : List.of(MPI.COMM_SELF, MPI.COMM_WORLD)) {
      comm.setErrhandler(MPI.ERRORS_ARE_FATAL);
      requireNoMessage(comm);
    }
  }

  /**
   * Messages keep their order, so one that is still on its way comes before the sender's marker.
   */
  private static void requireNoMessage(Intracomm comm) throws MPIException {
    int markerTag = (Integer) Objects.requireNonNull(MPI.COMM_WORLD.getAttr(MPI.TAG_UB));
    Request[] markers = new Request[comm.getSize()];
    for (int peer = 0; peer < markers.length; peer++) {
      markers[peer] = comm.iSend(new byte[0], 0, MPI.BYTE, peer, markerTag);
    }
    for (int peer = 0; peer < markers.length; peer++) {
      Status next = comm.probe(peer, MPI.ANY_TAG);
      if (next.getTag() != markerTag) {
        throw new AssertionError(
            "the test never received a message from rank " + peer + " with tag " + next.getTag());
      }
      comm.recv(new byte[0], 0, MPI.BYTE, peer, markerTag);
    }
    Request.waitAll(markers);
  }
}
