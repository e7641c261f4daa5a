package org.jmpirun.e2e.job;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Every rank has a thread that stands in a receive throughout, while rank 0 is busy for 4 s: first
 * its main thread sleeps, and then that waits in MPI for a thread that computes.
 */
public final class BusyWithListener {
  private static final Duration STRETCH = Duration.ofSeconds(2);

  private BusyWithListener() {}

  public static void main(String[] arguments) throws Exception {
    MPI.InitThread(arguments, MPI.THREAD_MULTIPLE);
    Comm world = MPI.COMM_WORLD;
    int rank = world.getRank();
    Future<?> listener = start(() -> world.recv(new int[1], 1, MPI.INT, rank, 1));
    if (rank == 0) {
      Thread.sleep(STRETCH);
      Future<?> worker = start(BusyWithListener::compute);
      world.recv(new int[1], 1, MPI.INT, 0, 2);
      worker.get();
    }
    world.barrier();
    world.send(new int[1], 1, MPI.INT, rank, 1);
    listener.get();
    MPI.Finalize();
  }

  private static Future<?> start(Callable<?> work) {
    FutureTask<?> task = new FutureTask<>(work);
    Thread.ofPlatform().start(task);
    return task;
  }

  private static long compute() throws MPIException {
    long rounds = 0;
    for (long start = System.nanoTime(); System.nanoTime() - start < STRETCH.toNanos(); ) {
      rounds++;
    }
    MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 0, 2);
    return rounds;
  }
}
