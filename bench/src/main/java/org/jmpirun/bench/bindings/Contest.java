package org.jmpirun.bench.bindings;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import mpi.MPI;
import org.jmpirun.base.ffi.CFunction;
import org.jmpirun.base.ffi.NativeLibrary;
import org.jmpirun.bench.support.Samples;
import org.jmpirun.bench.support.Table;

/**
 * The two ranks. All contestants take turns in these processes, so they share MPI's settings and
 * the machine's moods.
 */
public final class Contest {
  /** Many, since the compiler shares its core with a rank that never sleeps. */
  private static final int WARM_UP_TURNS = 600;

  private static final int TURNS = 101;

  /** A ping-pong's repeat is two messages, and its time is given for one. */
  private record Case(String name, String operation, int doubles, boolean direct, int repeats) {
    int messages() {
      return operation.equals("ping_pong") ? 2 * repeats : repeats;
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case("8 B ping-pong, direct buffer", "ping_pong", 1, true, 1000),
          new Case("8 B ping-pong, array", "ping_pong", 1, false, 1000),
          new Case("1 MiB ping-pong, direct buffer", "ping_pong", 1 << 17, true, 4),
          new Case("8 B iSend, iRecv and waitAll", "exchange", 1, true, 1000),
          new Case("8 B allreduce, array", "allreduce", 1, false, 1000),
          new Case("4 MiB allreduce, array", "allreduce", 1 << 19, false, 1),
          new Case("The same, where C copies too", "allreduce_copies", 1 << 19, false, 1));

  @SuppressWarnings("unused") // It keeps the compiler from dropping the allocation.
  private static volatile byte[] filler = {};

  private Contest() {}

  /** The arguments are the C loops' shared object and, optionally, Open MPI's jar. */
  public static void main(String[] args) throws Exception {
    JniPeer peer = args.length > 1 ? new JniPeer(Path.of(args[1])) : null;
    if (peer != null) {
      peer.init();
    }
    JavaLoops.init();
    NativeLibrary c = NativeLibrary.load(args[0]).orElseThrow();
    int rank = MPI.COMM_WORLD.getRank();
    Table table = new Table("Case", "Ours, us", "C, us", "JNI, us", "x C", "x JNI", "Garbage, B");
    useYoungGeneration();
    for (Case each : CASES) {
      CFunction inC = c.function(each.operation);
      List<IntConsumer> loops =
          new ArrayList<>(
              List.of(
                  JavaLoops.loop(each.operation, each.doubles, each.direct),
                  repeats -> inC.call(rank, each.doubles, repeats)));
      if (peer != null) {
        loops.add(peer.loop(each.operation, each.doubles, each.direct));
      }
      double[] times = medianMicroseconds(loops, each);
      double jni = peer == null ? Double.NaN : times[2];
      table.row(
          each.name,
          figure(times[0]),
          figure(times[1]),
          figure(jni),
          figure(times[0] / times[1]),
          figure(times[0] / jni),
          Long.toString(garbage(loops.getFirst(), each.repeats)));
    }
    if (rank == 0) {
      System.out.println(MPI.getLibVersion().split(",", 2)[0] + ", Java " + Runtime.version());
      table.print();
    }
    MPI.Finalize();
  }

  /** Its pages fault when first used, which would be charged to the first case alone. */
  private static void useYoungGeneration() {
    for (WeakReference<Object> young = new WeakReference<>(new Object()); !young.refersTo(null); ) {
      filler = new byte[1024];
    }
  }

  private static double[] medianMicroseconds(List<IntConsumer> loops, Case each) {
    double[][] samples = new double[loops.size()][TURNS];
    for (int turn = each.doubles == 1 ? -WARM_UP_TURNS : -10; turn < TURNS; turn++) {
      for (int i = 0; i < loops.size(); i++) {
        // Untimed, so that none pays for the state in which the one before left malloc and caches.
        loops.get(i).accept(1);
        long start = System.nanoTime();
        loops.get(i).accept(each.repeats);
        samples[i][Math.max(0, turn)] = (System.nanoTime() - start) / 1e3 / each.messages();
      }
    }
    return Stream.of(samples).mapToDouble(Samples::median).toArray();
  }

  /** The bytes that one repeat allocates on this rank. */
  private static long garbage(IntConsumer loop, int repeats) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    loop.accept(repeats);
    return (threads.getCurrentThreadAllocatedBytes() - before) / repeats;
  }

  private static String figure(double value) {
    return Double.isNaN(value)
        ? "-"
        : String.format(Locale.ROOT, value < 100 ? "%.2f" : "%.0f", value);
  }
}
