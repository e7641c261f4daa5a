package org.jmpirun.launcher.tune.rank;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Times a cache line's round trip between the first two ranks of a host. It goes through a file
 * that both map and not through MPI, so no setting under test can change it.
 */
final class CoreDistance {
  private static final long PROBE_NANOS = 200_000;
  private static final int WARM_UP_CALLS = 1000;
  private static final int LONGEST_PATH = 4096;

  private final Comm host = MPI.COMM_WORLD.splitType(Comm.TYPE_SHARED, 0, MPI.INFO_NULL);
  private final int rank = host.getRank();
  private final ByteBuffer counter = sharedCounter();
  private int mostTrips = 1;

  /** All ranks make one together. */
  CoreDistance() throws IOException, MPIException {
    for (int i = 0; i < WARM_UP_CALLS; i++) {
      bounce(PROBE_NANOS / WARM_UP_CALLS);
    }
  }

  /** All ranks call it together. */
  void probe() throws MPIException {
    host.barrier();
    mostTrips = Math.max(mostTrips, bounce(PROBE_NANOS));
  }

  /** The shortest round trip of any probe, as timings keep their best too. */
  double seconds() {
    return PROBE_NANOS / 1e9 / mostTrips;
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

  private ByteBuffer sharedCounter() throws IOException, MPIException {
    String name = rank == 0 ? Files.createTempFile("jmpitune-", ".counter").toString() : "";
    byte[] padded = Arrays.copyOf(name.getBytes(UTF_8), LONGEST_PATH);
    host.bcast(padded, padded.length, MPI.BYTE, 0);
    Path file = Path.of(new String(padded, UTF_8).replace("\0", ""));
    try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
      host.barrier();
      if (rank == 0) {
        Files.delete(file);
      }
      // The others would slow the trips by reading the line.
      return rank < 2
          ? channel.map(FileChannel.MapMode.READ_WRITE, 0, Integer.BYTES)
          : ByteBuffer.allocate(Integer.BYTES);
    }
  }
}
