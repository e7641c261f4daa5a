package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.failsWith;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.direct;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Request;
import mpi.Status;

/** More virtual threads block in MPI than there are carriers, and another one releases them. */
final class VirtualThreadChecks {
  private static final int THREADS = Runtime.getRuntime().availableProcessors() + 7;

  private VirtualThreadChecks() {}

  private interface Receiver {
    int receive(int tag) throws MPIException;
  }

  static void everyWayOfWaitingForAMessageGivesWay() throws Exception {
    IntBuffer[] in = new IntBuffer[THREADS];
    List<Receiver> ways =
        List.of(
            tag -> WORLD.recv(in[tag], 1, MPI.INT, previous(), tag).getTag(),
            tag ->
                WORLD
                    .recv(in[tag], 1, MPI.INT, WORLD.probe(previous(), tag).getSource(), tag)
                    .getTag(),
            tag -> {
              Message message = new Message();
              message.mProbe(previous(), tag, WORLD);
              return message.mRecv(in[tag], 1, MPI.INT).getTag();
            },
            tag ->
                WORLD
                    .sendRecv(
                        null, 0, MPI.INT, MPI.PROC_NULL, 0, in[tag], 1, MPI.INT, previous(), tag)
                    .getTag(),
            tag -> posted(in[tag], tag)[0].waitStatus().getTag(),
            tag -> Request.waitAnyStatus(posted(in[tag], tag)).getTag(),
            tag -> Request.waitSomeStatus(posted(in[tag], tag))[0].getTag(),
            tag -> Request.waitAllStatus(posted(in[tag], tag))[0].getTag());
    for (Receiver way : ways) {
      List<Callable<Object>> waiting = new ArrayList<>();
      for (int i = 0; i < THREADS; i++) {
        int tag = i;
        in[tag] = direct(0);
        waiting.add(() -> ints(way.receive(tag), in[tag].get(0)));
      }
      List<FutureTask<Object>> tasks = startAll(waiting);
      onVirtualThread(
          () -> {
            for (int tag = 0; tag < THREADS; tag++) {
              WORLD.sSend(ints(100 + tag), 1, MPI.INT, next(), tag);
            }
            return null;
          });
      for (int tag = 0; tag < THREADS; tag++) {
        equal(tasks.get(tag).get(), ints(tag, 100 + tag));
      }
    }
  }

  /** The ranks start their threads in opposite orders, so none completes until all have begun. */
  static void collectivesGiveWay() throws Exception {
    List<Intracomm> comms = new ArrayList<>();
    List<Callable<Object>> sums = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      Intracomm comm = WORLD.dup();
      int[] value = {i};
      comms.add(comm);
      sums.add(
          () -> {
            comm.allReduce(value, 1, MPI.INT, MPI.SUM);
            return value[0];
          });
    }
    boolean reverse = World.rank() == 0;
    List<FutureTask<Object>> tasks = startAll(reverse ? sums.reversed() : sums);
    for (int i = 0; i < tasks.size(); i++) {
      equal((reverse ? tasks.reversed() : tasks).get(i).get(), Suite.RANKS * i);
    }
    for (Intracomm comm : comms) {
      comm.free();
    }
  }

  static void statusesAndErrorsAreThoseOfPlatformThreads() throws Exception {
    try (Intracomm comm = World.returningErrors()) {
      onVirtualThread(
          () -> {
            Status nobody = comm.recv(ints(1), 1, MPI.INT, MPI.PROC_NULL, 0);
            equal(ints(nobody.getSource(), nobody.getCount(MPI.INT)), ints(MPI.PROC_NULL, 0));
            int[] roomy = ints(0, 9);
            comm.sendRecv(ints(4), 1, MPI.INT, next(), 0, roomy, 2, MPI.INT, previous(), 0);
            equal(roomy, ints(4, 9));
            failsWith(MPI.ERR_RANK, () -> comm.send(roomy, 1, MPI.INT, 99, 0));
            return null;
          });
    }
  }

  private static Request[] posted(IntBuffer buffer, int tag) throws MPIException {
    return new Request[] {WORLD.iRecv(buffer, 1, MPI.INT, previous(), tag)};
  }

  /** Returns once each has begun, which needs the earlier ones to give up their carriers. */
  private static List<FutureTask<Object>> startAll(List<Callable<Object>> calls)
      throws InterruptedException {
    List<FutureTask<Object>> tasks = new ArrayList<>();
    for (Callable<Object> call : calls) {
      CountDownLatch begun = new CountDownLatch(1);
      tasks.add(
          new FutureTask<>(
              () -> {
                begun.countDown();
                return call.call();
              }));
      Thread.ofVirtual().start(tasks.getLast());
      begun.await();
    }
    return tasks;
  }

  private static void onVirtualThread(Callable<Object> call) throws Exception {
    startAll(List.of(call)).getFirst().get();
  }
}
