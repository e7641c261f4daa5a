package org.jmpirun.bench.soak;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** A rank that sums over the world until the file in its argument exists, and counts the rounds. */
public final class Allreducer {
  /** The system property that makes it go on without a dead rank. */
  static final String OUTLIVES = "soak.outlives";

  static final String SHRANK = "shrank to ";

  private static final int PAUSE_MILLIS = 100;

  private Allreducer() {}

  public static void main(String[] arguments)
      throws IOException, MPIException, InterruptedException {
    Path lock = Path.of(arguments[0] + "." + System.getenv("JMPIRUN_RANK"));
    try (FileChannel file =
        FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (file.tryLock() == null) {
        System.err.println(SoakJob.OVERLAP);
      }
      sum(arguments);
    }
  }

  private static void sum(String[] arguments) throws MPIException, InterruptedException {
    MPI.Init(arguments);
    int[] ranksDone = new int[1];
    int rounds = 0;
    Intracomm living = MPI.COMM_WORLD;
    living.setErrhandler(Boolean.getBoolean(OUTLIVES) ? MPI.ERRORS_RETURN : MPI.ERRORS_ARE_FATAL);
    while (ranksDone[0] < living.getSize()) {
      ranksDone[0] = Files.exists(Path.of(arguments[0])) ? 1 : 0;
      try {
        living.allReduce(ranksDone, 1, MPI.INT, MPI.SUM);
      } catch (MPIException rankDied) {
        living.revoke();
        living = living.shrink();
        System.err.println(SHRANK + living.getSize());
        ranksDone[0] = 0;
      }
      System.out.println(++rounds);
      Thread.sleep(PAUSE_MILLIS);
    }
    System.out.println("of " + rounds);
    MPI.Finalize();
  }
}
