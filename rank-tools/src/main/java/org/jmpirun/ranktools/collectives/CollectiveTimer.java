package org.jmpirun.ranktools.collectives;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;

/**
 * The rank program of {@code jmpitune}: checks and times collectives. Its arguments are pairs of a
 * collective and its bytes. The lines that it prints start with one of the words below.
 */
public final class CollectiveTimer {
  /** And a collective and its bytes. */
  public static final String WRONG = "wrong";

  /** And a collective, its bytes, and the slowest rank's seconds per call. */
  public static final String TIME = "time";

  /**
   * And the mean seconds of exchanges between neighbours, the smallest share of a CPU, and the
   * {@link CoreDistance}.
   */
  public static final String CONTROL = "control";

  /** The system property that makes a rank write its send buffer before each timed call. */
  public static final String FRESH_DATA = "jmpitune.freshData";

  private static final int PASSES = 6;
  private static final double BATCH_SECONDS = 0.0002;
  private static final int TIMED_PER_UNTIMED = 3;
  private static final int MOST_REPEATS = 1000;
  private static final int WARM_UP_CALLS = 10_000;

  /** The control exchanges 8 ints, twice that and so on, up to 64 KiB. */
  private static final int CONTROL_INTS = 8;

  private static final int CONTROL_SIZES = 12;

  /** For this thread's CPU time. The JDK gives a process's only in steps of 10 ms. */
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final Comm world = MPI.COMM_WORLD;
  private final int rank = world.getRank();
  private final int ranks = world.getSize();
  private final CoreDistance distance = new CoreDistance();
  private final List<TimedCall> calls = new ArrayList<>();
  private final IntBuffer send;
  private final IntBuffer receive;

  /** With fresh data, what is copied into {@link #send} before each call. */
  private final @Nullable IntBuffer original;

  private CollectiveTimer(String[] arguments) throws IOException, MPIException {
    int length = CONTROL_INTS << CONTROL_SIZES;
    for (int i = 0; i < arguments.length; i += 2) {
      int blocks = TimedCollective.named(arguments[i]).hasBlockPerRank() ? ranks : 1;
      length = Math.max(length, Integer.parseInt(arguments[i + 1]) / Integer.BYTES * blocks);
    }
    send = MPI.newIntBuffer(length);
    receive = MPI.newIntBuffer(length);
    Ints.fill(send, length, i -> TimedCall.sent(rank, i));
    original =
        Boolean.getBoolean(FRESH_DATA) ? MPI.newIntBuffer(length).put(0, send, 0, length) : null;
    for (int i = 0; i < arguments.length; i += 2) {
      int count = Integer.parseInt(arguments[i + 1]) / Integer.BYTES;
      calls.add(new TimedCall(TimedCollective.named(arguments[i]), count, send, receive));
    }
  }

  public static void main(String[] arguments) throws IOException, MPIException {
    MPI.Init(arguments);
    CollectiveTimer timer = new CollectiveTimer(arguments);
    timer.warmUp();
    timer.check();
    timer.time();
    MPI.Finalize();
  }

  /** Gets the Java side compiled, at a cost that doesn't grow with the job or its network. */
  private void warmUp() throws MPIException {
    for (int i = 0; i < WARM_UP_CALLS; i++) {
      TimedCall call = new TimedCall(calls.get(i % calls.size()).collective(), 1, send, receive);
      run(call, MPI.COMM_SELF, 0, 0);
      if (i % 4 == 0) {
        exchange(MPI.COMM_SELF, 1, 0, 0);
      }
    }
  }

  private void check() throws MPIException {
    boolean anyOrder = System.getenv("JMPIRUN_ASSUME_COMMUTATIVE") != null;
    int root = ranks - 1;
    for (TimedCall call : calls) {
      boolean reduces =
          call.collective() == TimedCollective.ALLREDUCE
              || call.collective() == TimedCollective.REDUCE;
      if (!call.isRight(world, root)
          || (reduces && !anyOrder && !OrderCheck.holdsFor(call, world, root))) {
        System.out.println(WRONG + " " + call.name());
        world.abort(1);
      }
    }
  }

  /** Goes through all calls several times and keeps each one's best: disturbances only add time. */
  private void time() throws MPIException {
    long cpuAtStart = THREADS.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    double[] best = new double[calls.size() + CONTROL_SIZES];
    Arrays.fill(best, Double.MAX_VALUE);
    for (int pass = 0; pass < PASSES; pass++) {
      double[] seconds = new double[best.length];
      for (int i = 0; i < best.length; i++) {
        int pairs = Math.clamp((long) (BATCH_SECONDS / best[i] / 2), 1, MOST_REPEATS / 2);
        // The first size on another protocol finds its code and buffers cold, and would seem slow.
        batch(i, 2 * (pairs / TIMED_PER_UNTIMED));
        seconds[i] = batch(i, 2 * pairs);
      }
      distance.probe();
      slowestRanks(seconds);
      Arrays.setAll(best, i -> Math.min(best[i], seconds[i]));
    }
    double share =
        (THREADS.getCurrentThreadCpuTime() - cpuAtStart) * 1.0 / (System.nanoTime() - start);
    double leastShare = -slowestRanks(-share)[0];
    if (rank == 0) {
      print(best, leastShare + " " + distance.seconds());
    }
  }

  private void print(double[] seconds, String conditions) {
    for (int i = 0; i < calls.size(); i++) {
      System.out.println(TIME + " " + calls.get(i).name() + " " + seconds[i]);
    }
    double logarithms = Arrays.stream(seconds).skip(calls.size()).map(Math::log).sum();
    System.out.println(CONTROL + " " + Math.exp(logarithms / CONTROL_SIZES) + " " + conditions);
  }

  /**
   * Seconds per call of a collective or, past the last, of a control. The root moves, or a sender
   * would run ahead of its receivers.
   */
  private double batch(int index, int repeats) throws MPIException {
    world.barrier();
    long start = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      if (index < calls.size()) {
        run(calls.get(index), world, rank, i % ranks);
      } else {
        int count = CONTROL_INTS << (index - calls.size());
        exchange(world, count, (rank + 1) % ranks, (rank + ranks - 1) % ranks);
      }
    }
    return (System.nanoTime() - start) / 1e9 / repeats;
  }

  private void run(TimedCall call, Comm comm, int ownRank, int root) throws MPIException {
    if (original != null) {
      call.rewrite(original, ownRank == root, ranks);
    }
    call.run(comm, ownRank, root, MPI.SUM);
  }

  private void exchange(Comm comm, int count, int to, int from) throws MPIException {
    comm.sendRecv(send, count, MPI.INT, to, 0, receive, count, MPI.INT, from, 0);
  }

  private double[] slowestRanks(double... values) throws MPIException {
    world.allReduce(values, values.length, MPI.DOUBLE, MPI.MAX);
    return values;
  }
}
