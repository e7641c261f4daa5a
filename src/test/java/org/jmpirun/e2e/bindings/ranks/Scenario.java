package org.jmpirun.e2e.bindings.ranks;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.failsWith;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.ints;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Status;
import mpi.UserFunction;
import mpi.Win;
import org.jmpirun.base.ffi.NativeLibrary;

/** The checks that need a process to themselves. The argument names one. */
public final class Scenario {
  private Scenario() {}

  public static void main(String[] args) throws Exception {
    Expect.context = args[0];
    if (args[0].equals("lifetime")) {
      lifetime();
    } else if (args[0].equals("adopt")) {
      adopt();
    } else {
      MPI.InitThread(args, MPI.THREAD_MULTIPLE);
      Scenario.class.getDeclaredMethod(args[0]).invoke(null);
      MPI.Finalize();
    }
    System.out.println("passed");
  }

  /** Starts MPI behind the bindings' back, as a native library would. */
  private static void adopt() throws MPIException {
    NativeLibrary.load(System.getenv("JMPIRUN_MPI_LIBRARY"))
        .orElseThrow()
        .function("MPI_Init")
        .call(0, 0);
    MPI.Init(new String[0]);
    equal(WORLD.getSize(), 1);
    MPI.Finalize();
  }

  private static void lifetime() throws Exception {
    holds(!MPI.isInitialized() && MPI.VERSION >= 3 && MPI.getLibVersion().contains("MPI"));
    throwsA(MPIException.class, "call MPI.Init first", WORLD::getRank);
    failsWith(0, () -> WORLD.send(ints(1), 1, MPI.INT, 0, 0));
    String[] arguments = {"a", "b"};
    String[] returned = MPI.Init(arguments);
    holds(returned != arguments && Arrays.equals(returned, arguments));
    equal(WORLD.getSize(), 1);
    throwsA(MPIException.class, "only once", () -> MPI.Init(arguments));
    signalsStillReachTheJvm();
    MPI.Finalize();
    holds(MPI.isInitialized() && MPI.isFinalized() && MPI.getLibVersion().contains("MPI"));
    throwsA(MPIException.class, "finalized", WORLD::getSize);
    failsWith(0, MPI::wtime);
    failsWith(0, MPI::Finalize);
  }

  /** The JVM learns of each of these from a signal. */
  private static void signalsStillReachTheJvm() {
    int[][] rows = {null, {0}};
    throwsA(NullPointerException.class, "", () -> equal(rows[0].length, 0));
    throwsA(ArithmeticException.class, "", () -> equal(7 / rows[1][0], 0));
    throwsA(StackOverflowError.class, "", Scenario::recurse);
  }

  private static int recurse() {
    return recurse() + 1;
  }

  static void abort() throws MPIException {
    WORLD.abort(42);
    System.out.println("went on");
  }

  /**
   * The receive ends only after a collection, so a call that held up the collector would never end.
   */
  static void collectWhileBlocked() throws Exception {
    int[] received = new int[100_000];
    FutureTask<Status> blocked =
        new FutureTask<>(
            () -> WORLD.sendRecv(null, 0, MPI.INT, 0, 1, received, received.length, MPI.INT, 0, 2));
    Thread.ofPlatform().start(blocked);
    WORLD.recv(null, 0, MPI.INT, 0, 1);
    WeakReference<Object> garbage = new WeakReference<>(new Object());
    while (!garbage.refersTo(null)) {
      System.gc();
    }
    WORLD.send(ints(7), 1, MPI.INT, 0, 2);
    equal(ints(blocked.get().getCount(MPI.INT), received[0]), ints(1, 7));
  }

  static void makeNoGarbage() throws Exception {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (Form form : Form.values()) {
      Object sent = form.blank(4000);
      Object received = form.blank(4000);
      long allocated = -1;
      // Linking and compiling allocate in some of the first rounds.
      for (int round = 0; round < 50 && allocated != 0; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 200; i++) {
          WORLD.send(sent, 4000, MPI.INT, MPI.PROC_NULL, 0);
          WORLD.allReduce(sent, received, 4000, MPI.INT, MPI.SUM);
        }
        allocated = threads.getCurrentThreadAllocatedBytes() - before;
      }
      equal(allocated, 0L);
    }
  }

  static void passTwoGigabytes() throws Exception {
    int count = 270_000_000;
    long[] array = new long[count + 1];
    array[count - 1] = 7;
    Status status =
        WORLD.sendRecv(array, count, MPI.LONG, 0, 0, MPI.slice(array, 1), count, MPI.LONG, 0, 0);
    equal(
        List.of(status.getCount(MPI.LONG), array[count - 1], array[count]), List.of(count, 0L, 7L));

    // A sparse file, so that only the pages in use take memory.
    try (FileChannel file =
            FileChannel.open(Files.createTempFile("window", ""), READ, WRITE, DELETE_ON_CLOSE);
        Arena arena = Arena.ofConfined()) {
      MemorySegment memory = file.map(FileChannel.MapMode.READ_WRITE, 0, 8L * count, arena);
      try (Win window = new Win(memory, memory.byteSize(), 1, MPI.INFO_NULL, WORLD)) {
        window.fence(0);
        window.put(
            arena.allocateFrom(JAVA_LONG, 9), 1, MPI.LONG, 0, memory.byteSize() - 8, 1, MPI.LONG);
        window.fence(0);
        equal(
            List.of(window.getAttr(MPI.WIN_SIZE), memory.getAtIndex(JAVA_LONG, count - 1)),
            List.of(8L * count, 9L));
      }
    }
  }

  static void refuseNonCommutative() throws MPIException {
    UserFunction keepSecond =
        new UserFunction() {
          @Override
          public void call(Object in, Object inOut, int count, Datatype type) {}
        };
    WORLD.allReduce(ints(1), 1, MPI.INT, new Op(keepSecond, true));
    throwsA(
        MPIException.class,
        "--assume commutative turned on rules in /site/tuning.dat",
        () -> WORLD.allReduce(ints(1), 1, MPI.INT, new Op(keepSecond, false)));
  }
}
