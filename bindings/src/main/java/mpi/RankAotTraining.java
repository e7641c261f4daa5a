package mpi;

import java.nio.DoubleBuffer;

/**
 * Does what most programs do first, so that the JVM can record it in the ranks' ahead-of-time
 * cache. A cache fits any class path that starts like the one it was made with, so this lives in
 * our jar.
 */
final class RankAotTraining {
  private static final int BARRIERS = 5000;

  private RankAotTraining() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    int rank = world.getRank();
    double start = MPI.wtime();
    int[] ranks = {1};
    world.allReduce(ranks, 1, MPI.INT, MPI.SUM);
    world.reduce(new long[1], new long[1], 1, MPI.LONG, MPI.MAX, 0);
    world.bcast(new byte[1], 1, MPI.BYTE, 0);
    DoubleBuffer buffer = MPI.newDoubleBuffer(1);
    Request receive = world.iRecv(buffer, 1, MPI.DOUBLE, rank, 0);
    world.send(new double[1], 1, MPI.DOUBLE, rank, 0);
    receive.waitFor();
    world.sendRecv(new double[1], 1, MPI.DOUBLE, rank, 0, new double[1], 1, MPI.DOUBLE, rank, 0);
    // A longer program goes on through the JDK's linker, whose classes belong in the cache too.
    for (int i = 0; i < BARRIERS; i++) {
      world.barrier();
    }
    world.allReduce(ranks, 1, MPI.INT, MPI.MAX);
    System.out.printf(
        "%s: %d ranks, %.3f s%n", MPI.getProcessorName(), world.getSize(), MPI.wtime() - start);
    MPI.Finalize();
  }
}
