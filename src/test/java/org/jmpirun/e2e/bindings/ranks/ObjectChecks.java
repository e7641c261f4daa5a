package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Received;
import mpi.Request;
import mpi.UncheckedMPIException;

/** Objects as messages and in collectives. */
final class ObjectChecks {
  private record Point(int x, String label) implements Serializable {}

  private record Holder(@SuppressWarnings("serial") Object content) implements Serializable {}

  private static final class Unreadable implements Serializable {
    private static final long serialVersionUID = 1;

    private void readObject(ObjectInputStream in) throws IOException {
      throw new IOException("no reading");
    }
  }

  private ObjectChecks() {}

  private static List<Object> samples() {
    return Arrays.asList(
        null,
        "",
        "é \ud800 text",
        7,
        int.class,
        TimeUnit.DAYS,
        new Point(1, "a"),
        new Point[] {new Point(2, null), null},
        Map.of("k", List.of(1.5, 'c')),
        new HashMap<>(Map.of(1L, List.of(true, 2f), "é", Map.of())),
        new boolean[] {true, false, true},
        new byte[0],
        new byte[241],
        new char[] {'x'},
        new short[] {-1},
        new float[] {1f},
        new long[] {Long.MIN_VALUE},
        new double[][] {{1}, {2, 3}},
        IntStream.range(0, 100_000).toArray(),
        IntStream.range(0, 3_000).boxed().toList());
  }

  static void everyKindOfObjectArrivesEqual() throws Exception {
    for (Object sample : samples()) {
      equal(WORLD.sendRecvObject(sample, next(), 1, previous(), 1), sample);
      equal(WORLD.bcastObject(rank() == 1 ? sample : null, 1), sample);
      if (rank() == 0) {
        WORLD.sendObject(sample, 2, 3);
      } else if (rank() == 2) {
        equal(WORLD.recvObject(0, 3), sample);
      }
    }
  }

  /** A receive that waits makes the next array ahead, which must never be one that is in use. */
  static void largeArraysInARowStayApart() throws Exception {
    List<Object> sent = new ArrayList<>();
    List<Object> echoed = new ArrayList<>();
    for (int i = 0; i < 8 && rank() < 2; i++) {
      IntStream values = IntStream.range(i, i + (i == 3 ? 20_001 : 20_000));
      sent.add(i == 7 ? values.asLongStream().toArray() : values.toArray());
      if (rank() == 0) {
        WORLD.sendObject(sent.getLast(), 1, 0);
      }
      echoed.add(WORLD.recvObject(1 - rank(), 0));
      if (rank() == 1) {
        WORLD.sendObject(echoed.getLast(), 0, 0);
      }
    }
    equal(echoed.toArray(), sent.toArray());
  }

  static void sharedPartsAndCyclesSurvive() throws Exception {
    Object[] cycle = {null, new Point(1, "a"), null};
    cycle[0] = cycle;
    cycle[2] = cycle[1];
    Object[] copy = WORLD.sendRecvObject(cycle, next(), 0, previous(), 0);
    holds(copy != cycle && copy[0] == copy && copy[1] == copy[2]);
  }

  static void wildcardsTellTheEnvelopeAndNobodyGivesNull() throws Exception {
    WORLD.sendObject("lost", MPI.PROC_NULL, 0);
    equal(WORLD.recvObject(MPI.PROC_NULL, 0), null);
    equal(WORLD.sendRecvObject("lost", MPI.PROC_NULL, 0, MPI.PROC_NULL, 0), null);
    if (rank() != 0) {
      WORLD.sendObject("from " + rank(), 0, 10 + rank());
      return;
    }
    Set<Object> got = new HashSet<>();
    for (int i = 0; i < 2; i++) {
      Received<String> message = WORLD.recvObjectWithStatus(MPI.ANY_SOURCE, MPI.ANY_TAG);
      equal(message.tag(), 10 + message.source());
      got.add(message);
    }
    equal(got, Set.of(new Received<>("from 1", 1, 11), new Received<>("from 2", 2, 12)));
    holds(got.toString().contains("source=2, tag=12"));
  }

  static void collectivesKeepRankOrderAtEveryRoot() throws Exception {
    String own = "abc".substring(rank(), rank() + 1);
    for (int root = 0; root < Suite.RANKS; root++) {
      boolean isRoot = rank() == root;
      equal(WORLD.scatterObjects(isRoot ? List.of("a", "b", "c") : null, root), own);
      equal(WORLD.gatherObjects(own, root), isRoot ? List.of("a", "b", "c") : null);
      equal(WORLD.reduceObject(own, String::concat, root), isRoot ? "abc" : null);
    }
    equal(WORLD.allGatherObjects(rank() == 1 ? null : own), Arrays.asList("a", null, "c"));
    equal(WORLD.allReduceObject(own, String::concat), "abc");
    equal(MPI.COMM_SELF.allReduceObject(own, String::concat), own);
  }

  static void aReductionMayChangeItsOperandsButNotTheCallersValue() throws Exception {
    List<Integer> own = new ArrayList<>(List.of(rank()));
    List<Integer> all =
        WORLD.allReduceObject(
            own,
            (left, right) -> {
              left.addAll(right);
              return left;
            });
    equal(all, List.of(0, 1, 2));
    equal(own, List.of(rank()));
  }

  static void collectivesPassAWildcardReceive() throws Exception {
    try (Intracomm comm = WORLD.dup()) {
      Request wildcard = comm.iRecv(new byte[999], 999, MPI.BYTE, MPI.ANY_SOURCE, MPI.ANY_TAG);
      equal(comm.allGatherObjects(rank()), List.of(0, 1, 2));
      holds(!wildcard.test());
      wildcard.cancel();
      wildcard.waitFor();
    }
  }

  static void threadsNeverTakeEachOthersHalves() throws Exception {
    int peer = next();
    List<Future<int[]>> received = new ArrayList<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 12; i++) {
        int[] sent = new int[i * 3000];
        Arrays.fill(sent, sent.length);
        threads.execute(() -> WORLD.sendObject(sent, peer, 0));
        received.add(threads.submit(() -> WORLD.<int[]>recvObject(MPI.ANY_SOURCE, MPI.ANY_TAG)));
      }
    }
    Set<Integer> lengths = new HashSet<>();
    for (Future<int[]> future : received) {
      int[] array = future.get();
      holds(lengths.add(array.length) && IntStream.of(array).allMatch(n -> n == array.length));
    }
  }

  static void anUnserializableObjectThrowsOnAllWhoWaitForIt() throws Exception {
    Object value = new Holder(rank() == 1 ? Thread.currentThread() : "fine");
    String words = "rank 1 cannot send a " + Holder.class.getName() + ": java.lang.Thread is not";
    List<Object> parts = List.of("", new Holder(Thread.currentThread()), "");
    failsOn(Set.of(0, 1, 2), words, () -> WORLD.bcastObject(value, 1));
    failsOn(Set.of(0, 1, 2), words, () -> WORLD.allGatherObjects(value));
    failsOn(Set.of(0, 1, 2), words, () -> WORLD.allReduceObject(value, (a, b) -> a));
    failsOn(Set.of(1, 2), words, () -> WORLD.gatherObjects(value, 2));
    failsOn(Set.of(0, 1), words, () -> WORLD.reduceObject(value, (a, b) -> a, 0));
    failsOn(Set.of(1, 2), words, () -> WORLD.sendRecvObject(value, next(), 0, previous(), 0));
    failsOn(Set.of(1, 2), "rank 2 cannot send", () -> WORLD.scatterObjects(parts, 2));
    equal(WORLD.allGatherObjects(rank()), List.of(0, 1, 2));
  }

  static void aClassThatTheReceiverLacksIsNamed() {
    Thread self = Thread.currentThread();
    ClassLoader own = self.getContextClassLoader();
    self.setContextClassLoader(ClassLoader.getPlatformClassLoader());
    try {
      throwsA(
          UncheckedMPIException.class,
          "Point is not on its class path",
          () -> MPI.COMM_SELF.sendRecvObject(new Point(1, "a"), 0, 0, 0, 0));
    } finally {
      self.setContextClassLoader(own);
    }
  }

  static void otherFailuresLeaveNobodyWaiting() throws Exception {
    Set<Integer> all = Set.of(0, 1, 2);
    failsOn(all, "scatters 1 objects to 3 ranks", () -> WORLD.scatterObjects(List.of(1), 0));
    failsOn(all, "/ by zero", () -> WORLD.allReduceObject(0, (a, b) -> a / b));
    failsOn(all, "no reading", () -> WORLD.allGatherObjects(new Unreadable()));
    failsOn(all, "there is no rank 3", () -> WORLD.bcastObject("", 3));
    Request plain = WORLD.iSend(new int[8], 8, MPI.INT, next(), 0);
    failsOn(all, "holds no object", () -> WORLD.recvObject(previous(), 0));
    plain.waitFor();
  }

  private static void failsOn(Set<Integer> ranks, String words, Expect.Action call)
      throws Exception {
    if (ranks.contains(rank())) {
      throwsA(UncheckedMPIException.class, words, call);
    } else {
      call.run();
    }
  }
}
