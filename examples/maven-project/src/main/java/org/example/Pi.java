package org.example;

import java.util.Locale;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.gpu.Device;

/** Integrates 4 / (1 + x * x) from 0 to 1, each rank taking every n-th interval. */
public final class Pi {
  private static final int INTERVALS = 1_000_000;

  private Pi() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    double pi = integrate(MPI.COMM_WORLD);
    if (MPI.COMM_WORLD.getRank() == 0) {
      int size = MPI.COMM_WORLD.getSize();
      System.out.printf(
          Locale.ROOT, "pi = %.9f on %d ranks with %d GPUs each%n", pi, size, Device.count());
    }
    MPI.Finalize();
  }

  /** All ranks call this, and all get the result. */
  static double integrate(Intracomm comm) throws MPIException {
    int size = comm.getSize();
    double sum = 0;
    for (int i = comm.getRank(); i < INTERVALS; i += size) {
      double x = (i + 0.5) / INTERVALS;
      sum += 4 / (1 + x * x) / INTERVALS;
    }
    return comm.allReduce(sum, MPI.SUM);
  }
}
