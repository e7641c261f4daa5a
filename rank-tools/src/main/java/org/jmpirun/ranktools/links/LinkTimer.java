package org.jmpirun.ranktools.links;

import java.nio.ByteBuffer;
import java.util.Arrays;
import mpi.MPI;
import mpi.MPIException;

/**
 * The rank program of {@code jmpicheck --fabric}, one on each host. For each link that it sends on,
 * it prints {@link #MARK}, both ranks, the latency in microseconds and the rate in Mbit/s. At the
 * end it prints {@link #WAIT_MARK}, its rank, and the share of the time that it waited for a CPU.
 */
public final class LinkTimer {
  public static final String MARK = "jmpicheck-link ";
  public static final String WAIT_MARK = "jmpicheck-wait ";

  private static final int DATA = 1;
  private static final int ECHO = 2;
  private static final int DONE = 3;

  private static final int SMALL_BYTES = 8;
  private static final int LARGE_BYTES = 1 << 20;
  private static final int MOST_ECHOES = 5000;
  private static final int TRIALS = 3;
  private static final long TRIAL_NANOS = 30_000_000;

  private final ByteBuffer buffer;
  private final int peer;

  private LinkTimer(ByteBuffer buffer, int peer) {
    this.buffer = buffer;
    this.peer = peer;
  }

  public static void main(String[] arguments) throws MPIException {
    MPI.Init(arguments);
    int rank = MPI.COMM_WORLD.getRank();
    int size = MPI.COMM_WORLD.getSize();
    ByteBuffer buffer = MPI.newByteBuffer(LARGE_BYTES);
    CpuWait wait = new CpuWait();
    for (int round = 0; round < Rounds.count(size); round++) {
      MPI.COMM_WORLD.barrier();
      LinkTimer link = new LinkTimer(buffer, Rounds.partner(rank, round, size));
      if (rank < link.peer) {
        link.measure(rank);
        link.answer();
      } else if (rank > link.peer) {
        link.answer();
        link.measure(rank);
      }
    }
    System.out.println(WAIT_MARK + rank + " " + wait.share());
    MPI.Finalize();
  }

  private void measure(int rank) throws MPIException {
    // The first messages set up the connection and register the buffer.
    transfer(1);
    System.out.println(MARK + rank + " " + peer + " " + microseconds() + " " + megabits());
    send(0, DONE);
  }

  private void answer() throws MPIException {
    int tag;
    do {
      tag = MPI.COMM_WORLD.recv(buffer, LARGE_BYTES, MPI.BYTE, peer, MPI.ANY_TAG).getTag();
      if (tag == ECHO) {
        send(SMALL_BYTES, ECHO);
      }
    } while (tag != DONE);
  }

  /** Half of a round trip. The lower quartile is past the JVM's warm-up and most other noise. */
  private double microseconds() throws MPIException {
    long[] trips = new long[MOST_ECHOES];
    long deadline = System.nanoTime() + TRIALS * TRIAL_NANOS;
    int count = 0;
    while (count < trips.length && (count < TRIALS || System.nanoTime() < deadline)) {
      trips[count++] = transfer(0);
    }
    Arrays.sort(trips, 0, count);
    return trips[count / 4] / 2e3;
  }

  /** The best of a few trials, each just long enough to time, so that a slow link is quick too. */
  private double megabits() throws MPIException {
    double best = 0;
    int messages = 1;
    int trials = 0;
    while (trials < TRIALS) {
      long nanos = transfer(messages);
      best = Math.max(best, 1e3 * Byte.SIZE * LARGE_BYTES * messages / nanos);
      if (nanos < TRIAL_NANOS) {
        messages *= 2;
      } else {
        trials++;
      }
    }
    return best;
  }

  /** The nanoseconds until the peer confirms that it has this many large messages. */
  private long transfer(int messages) throws MPIException {
    long start = System.nanoTime();
    for (int i = 0; i < messages; i++) {
      send(LARGE_BYTES, DATA);
    }
    send(SMALL_BYTES, ECHO);
    MPI.COMM_WORLD.recv(buffer, SMALL_BYTES, MPI.BYTE, peer, ECHO);
    return System.nanoTime() - start;
  }

  private void send(int bytes, int tag) throws MPIException {
    MPI.COMM_WORLD.send(buffer, bytes, MPI.BYTE, peer, tag);
  }
}
