package org.jmpirun.ranktools.collectives;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Times a cache line's round trip between the first two ranks of a host. It goes through a file
 * that both map and not through MPI, so no setting under test can change it.
 */
final class CoreDistance {
  private static final long PROBE_NANOS = 200_000;

  /** Enough to get the loop compiled: interpreted, it takes longer than any trip. */
  private static final int WARM_UP_CALLS = 5000;

  private static final long WARM_UP_NANOS = 1000;

  /** With fewer, the ranks share a CPU or the host has only one. */
  private static final int FEWEST_TRIPS = 10;

  private final Comm host = MPI.COMM_WORLD.splitType(Comm.TYPE_SHARED, 0, MPI.INFO_NULL);
  private final int rank = host.getRank();
  private final ByteBuffer counter = sharedCounter();
  private int mostTrips;

  /** All ranks make one together. */
  CoreDistance() throws IOException, MPIException {
    for (int i = 0; i < WARM_UP_CALLS; i++) {
      bounce(WARM_UP_NANOS);
      // Ranks are out of step here, and get too few turns to compile the write.
      counter.putInt(0, 0);
    }
  }

  /** All ranks call it together. */
  void probe() throws MPIException {
    host.barrier();
    mostTrips = Math.max(mostTrips, bounce(PROBE_NANOS));
  }

  /** The shortest round trip of any probe, as timings keep their best too; 0 if unknown. */
  double seconds() {
    return mostTrips < FEWEST_TRIPS ? 0 : PROBE_NANOS / 1e9 / mostTrips;
  }

  /**
   * Counts this rank's turns. It ends by the clock, so a partner without a CPU can't hold it up.
   */
  private int bounce(long nanos) {
    int trips = 0;
    for (long start = System.nanoTime(); System.nanoTime() - start < nanos; ) {
      VarHandle.fullFence();
      int count = counter.getInt(0);
      if ((count & 1) == rank) {
        counter.putInt(0, count + 1);
        trips++;
      }
    }
    return trips;
  }

  private ByteBuffer sharedCounter() throws IOException {
    if (rank >= 2) {
      // The others would slow the trips by reading the line.
      return ByteBuffer.allocate(Integer.BYTES);
    }
    Path file = Path.of(System.getenv("JMPIRUN_JOB_FOLDER"), "core-distance");
    try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
      return channel.map(FileChannel.MapMode.READ_WRITE, 0, Integer.BYTES);
    }
  }
}
