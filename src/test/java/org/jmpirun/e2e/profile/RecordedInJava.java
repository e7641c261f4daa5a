package org.jmpirun.e2e.profile;

import mpi.MPI;
import mpi.MPIException;

/** Seven allreduces of 80 bytes and one exchange of 12, on 2 ranks. */
public final class RecordedInJava {
  private RecordedInJava() {}

  public static void main(String[] arguments) throws MPIException {
    MPI.Init(arguments);
    int peer = 1 - MPI.COMM_WORLD.getRank();
    for (int i = 0; i < 7; i++) {
      MPI.COMM_WORLD.allReduce(new double[10], 10, MPI.DOUBLE, MPI.SUM);
    }
    MPI.COMM_WORLD.sendRecvReplace(new int[3], 3, MPI.INT, peer, 0, peer, 0);
    MPI.Finalize();
  }
}
