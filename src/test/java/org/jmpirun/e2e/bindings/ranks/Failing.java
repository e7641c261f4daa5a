package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import mpi.File;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;

/** Programs for two ranks in which rank 1 fails. The argument names one. */
public final class Failing {
  /** Longer than the bindings wait for a clean-up call of a doomed rank. */
  private static final long SLOW_MILLIS = 2000;

  private static final IllegalStateException MADE_EARLY = new IllegalStateException("boom");

  private Failing() {}

  public static void main(String[] args) throws Throwable {
    MPI.Init(args);
    try {
      Failing.class.getDeclaredMethod(args[0]).invoke(null);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
    MPI.Finalize();
    System.out.println("survived");
  }

  static void finallyFinalize() throws MPIException {
    try {
      work();
    } finally {
      MPI.Finalize();
    }
  }

  /** The loop gets the calls compiled, and the clean-up lies a method deeper. */
  static void finallyBarrier() throws MPIException {
    try {
      for (int i = 0; i < 20_000; i++) {
        MPI.COMM_SELF.barrier();
      }
      work();
    } finally {
      cleanUp();
    }
  }

  static void anExceptionMadeEarly() throws MPIException {
    try {
      WORLD.barrier();
      if (rank() == 1) {
        throw MADE_EARLY;
      }
      work();
    } finally {
      MPI.Finalize();
    }
  }

  static void outOfMemory() throws MPIException {
    try {
      WORLD.barrier();
      if (rank() == 1) {
        System.out.println(new long[1 << 27].length);
      }
      work();
    } finally {
      cleanUp();
    }
  }

  static void closingAWindow() throws MPIException {
    try (Win window = new Win(MPI.newIntBuffer(4), 4, 1, MPI.INFO_NULL, WORLD)) {
      window.fence(0);
      work();
    }
  }

  static void closingAFileBeforeAHandlerThatAborts() throws MPIException {
    try (File file = new File(WORLD, "failing.dat", MPI.MODE_CREATE | MPI.MODE_WRONLY)) {
      file.setSize(0);
      work();
    } catch (IllegalStateException e) {
      WORLD.abort(3);
    }
  }

  static void catchAndRethrow() throws MPIException {
    try {
      work();
    } catch (IllegalStateException e) {
      cleanUp();
      throw new IllegalArgumentException(e);
    }
  }

  static void aLivePool() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    pool.submit(() -> 1).get();
    Thread.setDefaultUncaughtExceptionHandler((_, e) -> System.err.println("logged " + e));
    work();
  }

  static void aShutdownHookThatCallsMpi() throws MPIException {
    Expect.Action save =
        () -> {
          Thread.sleep(SLOW_MILLIS);
          System.err.println("the hook ran");
        };
    if (rank() == 1) {
      Runtime.getRuntime().addShutdownHook(new Thread(unchecked(WORLD::barrier)));
      Runtime.getRuntime().addShutdownHook(new Thread(unchecked(save)));
    }
    work();
  }

  static void aWorkerThread() throws InterruptedException {
    Thread.ofPlatform().start(unchecked(Failing::work));
    Thread.currentThread().join();
  }

  /** A correct program: the barrier is matched, though late, and the exception is dealt with. */
  static void recovers() throws Exception {
    try {
      wrapFailure();
    } catch (UncheckedIOException e) {
      System.out.println("caught");
    }
  }

  /** Correct: for rank 1 an exception is the normal way out. */
  static void exitsWithZero() throws Exception {
    try {
      failOrDawdle();
    } catch (IOException e) {
      MPI.Finalize();
      System.exit(0);
    }
  }

  /** Correct too: neither an exception that was dealt with nor a dead daemon is a failure. */
  static void isMerelySlow() throws Exception {
    Thread daemon = Thread.ofPlatform().daemon().start(() -> Integer.parseInt("noise"));
    daemon.join();
    Exception kept = null;
    try {
      Integer.parseInt("handled");
    } catch (NumberFormatException e) {
      kept = e;
      Thread.sleep(rank() == 0 ? SLOW_MILLIS : 0);
    } finally {
      WORLD.barrier();
    }
    System.out.println(kept.getMessage());
  }

  static void aBadRank() throws MPIException {
    try (Intracomm copy = WORLD.dup()) {
      copy.send(ints(1), 1, MPI.INT, rank() == 1 ? 77 : MPI.PROC_NULL, 5);
      work();
    }
  }

  static void aBadLock() throws MPIException {
    try (Win window = new Win(MPI.newIntBuffer(4), 4, 1, MPI.INFO_NULL, WORLD)) {
      window.lock(rank() == 1 ? 4711 : MPI.LOCK_SHARED, 0, 0);
      work();
    }
  }

  /** Rank 1's second thread calls while its first waits for a message that never comes. */
  static void twoThreadsAfterPlainInit() throws Exception {
    if (rank() == 1) {
      Thread.ofPlatform().start(unchecked(() -> WORLD.recv(ints(1), 1, MPI.INT, 0, 0)));
    }
    WORLD.recv(ints(1), 1, MPI.INT, 1 - rank(), 1);
  }

  /** Rank 1 throws, and rank 0 waits for it for ever. */
  private static void work() throws MPIException {
    if (rank() == 1) {
      throw new IllegalStateException("boom");
    }
    WORLD.recv(ints(1), 1, MPI.INT, 1, 0);
  }

  private static void wrapFailure() throws Exception {
    try {
      try {
        failOrDawdle();
      } finally {
        WORLD.barrier();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void failOrDawdle() throws Exception {
    if (rank() == 1) {
      throw new IOException("boom");
    }
    Thread.sleep(SLOW_MILLIS);
  }

  private static void cleanUp() throws MPIException {
    WORLD.barrier();
  }

  private static Runnable unchecked(Expect.Action action) {
    return () -> {
      try {
        action.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    };
  }
}
