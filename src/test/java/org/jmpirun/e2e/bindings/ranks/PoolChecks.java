package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.RankPool;

/** The executor over ranks. {@link Additions} runs these after a plain {@code Init} too. */
final class PoolChecks {
  private static int tasksRunHere;

  private static final class Unsendable extends RuntimeException {
    private static final long serialVersionUID = 1;

    @SuppressWarnings({"serial", "unused"})
    private final Thread thread = Thread.currentThread();
  }

  private PoolChecks() {}

  static void aSlowTaskHoldsUpNoOther() throws Exception {
    int[] masters = {0};
    RankPool.run(
        WORLD,
        pool -> {
          masters[0]++;
          equal(pool.workers(), 2);
          // It ends only once the other worker has run all the rest.
          Future<String> slow = pool.submit(() -> WORLD.<String>recvObject(MPI.ANY_SOURCE, 8));
          List<Future<List<Integer>>> quick = new ArrayList<>();
          for (int i = 0; i < 20; i++) {
            int n = i;
            quick.add(pool.submit(() -> List.of(n * n, rank())));
          }
          for (int i = 0; i < 20; i++) {
            equal(quick.get(i).get(), List.of(i * i, 2));
          }
          equal(pool.submit(() -> WORLD.sendObject("last", 1, 8)).get(), null);
          equal(slow.get(), "last");
        });
    equal(masters[0], rank() == 0 ? 1 : 0);
  }

  static void aTasksExceptionArrivesWithTheWorkersStack() {
    RankPool.run(
        WORLD,
        pool -> {
          Throwable thrown = causeOf(pool.submit(() -> failWith(new IOException("disk full"))));
          equal(thrown.toString(), "java.io.IOException: disk full");
          holds(Arrays.toString(thrown.getStackTrace()).contains("PoolWorker.work"));
          thrown = causeOf(pool.submit(() -> failWith(new Unsendable())));
          holds(thrown.getMessage().contains("Unsendable"));
          thrown = causeOf(pool.submit(() -> new Object()));
          holds(thrown.getMessage().contains("java.lang.Object is not Serializable"));
          Thread captured = Thread.currentThread();
          throwsA(
              RejectedExecutionException.class,
              "java.lang.Thread is not Serializable",
              () -> pool.submit(() -> captured.getName()));
          throwsA(
              RejectedExecutionException.class,
              "RankPool.Task",
              () -> ((ExecutorService) pool).submit(() -> 1));
          equal(pool.submit(() -> 6 * 7).get(), 42);
        });
  }

  static void itIsAnExecutorServiceEvenOnOneRank() {
    for (Intracomm comm : List.of(WORLD, MPI.COMM_SELF)) {
      RankPool.run(
          comm,
          pool -> {
            List<RankPool.Task<Integer>> tasks = List.of(() -> 1 / "".length(), () -> 2);
            equal(pool.invokeAll(tasks).get(1).get(), 2);
            equal(pool.invokeAny(tasks), 2);
            CompletionService<Integer> service = new ExecutorCompletionService<>(pool);
            service.submit(tasks.get(1));
            equal(service.take().get(), 2);
            equal(pool.submit((RankPool.Action) () -> {}, "own").get(), "own");
            pool.shutdown();
            throwsA(RejectedExecutionException.class, "shut down", () -> pool.submit(() -> 1));
            holds(pool.awaitTermination(1, TimeUnit.MINUTES));
            holds(pool.isShutdown() && pool.isTerminated() && pool.shutdownNow().isEmpty());
          });
    }
  }

  static void tasksGoOutWhileTheMasterWaitsForTheirMessages() {
    RankPool.run(
        WORLD,
        pool -> {
          IntStream.range(0, 6).forEach(i -> pool.execute(() -> WORLD.sendObject(i, 0, 9)));
          equal(
              IntStream.range(0, 6).map(_ -> WORLD.<Integer>recvObject(MPI.ANY_SOURCE, 9)).sum(),
              15);
        });
  }

  static void runReturnsOnceEveryTaskIsDone() {
    tasksRunHere = 0;
    RankPool.run(
        WORLD, pool -> IntStream.range(0, 9).forEach(_ -> pool.execute(() -> tasksRunHere++)));
    equal(WORLD.allReduce(tasksRunHere, MPI.SUM), 9);
  }

  static void failuresWithoutAFutureComeOutOnRankZero() throws Exception {
    List<RankPool.Master> masters =
        List.of(_ -> Integer.parseInt("x"), pool -> pool.execute(() -> Integer.parseInt("x")));
    for (RankPool.Master master : masters) {
      if (rank() == 0) {
        throwsA(NumberFormatException.class, "\"x\"", () -> RankPool.run(WORLD, master));
      } else {
        RankPool.run(WORLD, master);
      }
    }
  }

  private static int failWith(Exception failure) throws Exception {
    throw failure;
  }

  private static Throwable causeOf(Future<?> future) throws InterruptedException {
    try {
      return new AssertionError("the task returned " + future.get());
    } catch (ExecutionException e) {
      return e.getCause();
    }
  }
}
