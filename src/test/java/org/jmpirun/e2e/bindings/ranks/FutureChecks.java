package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Requests as futures. {@link Additions} runs these after a plain {@code Init} too. */
final class FutureChecks {
  private FutureChecks() {}

  static void aFutureDeliversTheArrayBeforeItsCallbacksRun() throws Exception {
    int[] array = new int[50_000];
    Request request = WORLD.iRecv(array, array.length, MPI.INT, previous(), 4);
    CompletableFuture<Integer> sum = request.toFuture().thenApply(_ -> IntStream.of(array).sum());
    holds(!sum.isDone() && !request.test() && request.getStatus() == null);
    throwsA(IllegalStateException.class, "future", () -> Request.waitAll(new Request[] {request}));
    WORLD.barrier();
    int[] ones = new int[array.length];
    Arrays.fill(ones, 1);
    WORLD.iSend(ones, ones.length, MPI.INT, next(), 4).toFuture().join();
    equal(sum.join(), array.length);
    equal(request.waitStatus().getTag(), 4);
    equal(request.toFuture().join().getSource(), previous());
  }

  static void theProgramGoesOnCallingWhileFuturesArePolled() throws Exception {
    int[] late = new int[1];
    Request request = WORLD.iRecv(late, 1, MPI.INT, previous(), 5);
    CompletableFuture<Status> done = request.toFuture();
    for (int i = 0; i < 5_000; i++) {
      MPI.COMM_SELF.allReduce(i, MPI.SUM);
    }
    WORLD.send(ints(rank()), 1, MPI.INT, next(), 5);
    request.waitFor();
    equal(done.join().getSource(), late[0]);
  }

  /** Both threads need the operation's lock, and that of the freed requests. */
  static void pollingSharesOperationsAndFreedRequestsWithTheProgram() throws Exception {
    int[] freed = new int[1];
    WORLD.iRecv(freed, 1, MPI.INT, rank(), 7).free();
    for (int i = 0; i < 200; i++) {
      try (Op sum = Op.ofInts(Integer::sum, true)) {
        CompletableFuture<Status> done =
            MPI.COMM_SELF.iAllReduce(ints(i), 1, MPI.INT, sum).toFuture();
        equal(MPI.COMM_SELF.allReduce(i, sum), i);
        done.join();
      }
    }
    WORLD.isSend(ints(9), 1, MPI.INT, rank(), 7).toFuture().join();
    equal(freed[0], 9);
    holds(MPI.REQUEST_NULL.toFuture().isDone());
  }

  static void aCallbackSendsWhatTheProgramWaitsFor() throws Exception {
    int sender = previous();
    Request first = WORLD.iRecv(new int[1], 1, MPI.INT, sender, 8);
    CompletableFuture<Void> replied =
        first.toFuture().thenRun(() -> WORLD.sendObject("reply", sender, 9));
    WORLD.barrier();
    WORLD.send(ints(1), 1, MPI.INT, next(), 8);
    equal(WORLD.recvObject(next(), 9), "reply");
    replied.join();
  }

  /** The polling thread waits for the library during the barrier, and must not miss the send. */
  static void aFutureMadeJustAfterACollectiveIsPolled() throws Exception {
    for (int i = 0; i < 20; i++) {
      CompletableFuture<Status> first =
          WORLD.iRecv(new int[1], 1, MPI.INT, previous(), 3).toFuture();
      Thread.sleep(rank() == 0 ? 5 : 0);
      WORLD.send(ints(i), 1, MPI.INT, next(), 3);
      WORLD.barrier();
      WORLD.iSend(ints(i), 1, MPI.INT, MPI.PROC_NULL, 3).toFuture().join();
      equal(first.join().getSource(), previous());
    }
  }

  static void cancellingTheRequestCompletesItsFuture() throws Exception {
    Request request = WORLD.iRecv(new int[1], 1, MPI.INT, 0, 99);
    request.toFuture().cancel(true);
    request.cancel();
    holds(request.toFuture().join().isCancelled());
  }

  static void aPersistentRequestHasAFutureForEachStart() throws Exception {
    int[] value = new int[1];
    try (Prequest receive = WORLD.recvInit(value, 1, MPI.INT, previous(), 6)) {
      for (int round = 1; round <= 3; round++) {
        receive.start();
        CompletableFuture<Status> done = receive.toFuture();
        WORLD.send(ints(round), 1, MPI.INT, next(), 6);
        done.join();
        equal(value[0], round);
      }
    }
  }

  static void aFailedOperationFailsItsFuture() throws Exception {
    Op failing = Op.ofInts((a, b) -> a / (b - b), true);
    try (failing) {
      CompletableFuture<Status> done = WORLD.iAllReduce(ints(1), 1, MPI.INT, failing).toFuture();
      Throwable thrown = done.handle((_, failure) -> failure).join();
      // The function runs on some ranks only.
      holds(
          WORLD.allReduce(
              thrown != null && thrown.getCause() instanceof ArithmeticException, MPI.LOR));
    }
  }
}
