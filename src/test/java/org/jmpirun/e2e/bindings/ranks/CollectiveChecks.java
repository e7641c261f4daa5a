package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.contents;
import static org.jmpirun.e2e.bindings.ranks.World.direct;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.libraryIs;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/**
 * The collectives that move data. Rank 1 is the root; uneven blocks lie in reverse order, with a
 * gap.
 */
final class CollectiveChecks {
  private static final int ROOT = 1;
  private static final int[] COUNTS = {1, 2, 0};
  private static final int[] DISPLACEMENTS = {3, 0, 4};
  private static final int[][] UNEVEN_BLOCKS = {{10}, {20, 21}, {}};
  private static final int[] UNEVEN = {20, 21, -1, 10};

  private CollectiveChecks() {}

  static void aBarrierHoldsUntilAllArrive() throws Exception {
    if (rank() == ROOT) {
      Request barrier = WORLD.iBarrier();
      holds(!barrier.test());
      WORLD.send(null, 0, MPI.INT, 0, 0);
      barrier.waitFor();
      return;
    }
    if (rank() == 0) {
      WORLD.recv(null, 0, MPI.INT, ROOT, 0);
    }
    WORLD.iBarrier().waitFor();
  }

  static void bcast(Form form) throws Exception {
    Object buffer = form.of(rank(), 10 * rank(), rank());
    form.call(WORLD, "bcast", buffer, 2, MPI.INT, ROOT);
    equal(contents(buffer), ints(1, 10, rank()));
  }

  static void aRankThatExpectsMoreThanItIsSentGetsNoStaleData() throws Exception {
    int[] buffer = ints(rank(), rank());
    // MPICH calls this an error, as the standard does; Open MPI lets it pass.
    if (libraryIs("Open MPI")) {
      MPI.COMM_SELF.send(ints(99, 99), 2, MPI.INT, MPI.PROC_NULL, 0);
      // In a larger group, ranks would pass on each other's whole buffers.
      try (Intracomm pair = WORLD.split(rank() / 2, 0)) {
        pair.bcast(buffer, pair.getRank() == 0 ? 1 : 2, MPI.INT, 0);
        equal(buffer, ints(rank() / 2 * 2, rank()));
        int[] all = ints(-1, -1, -1, -1, -1, -1, -1, -1);
        pair.gather(ints(7, 7, 7, 7), pair.getRank() == 0 ? 4 : 2, MPI.INT, all, 4, MPI.INT, 0);
        equal(ints(all[6], all[7]), ints(-1, -1));
      }
    }
  }

  static void gather(Form form) throws Exception {
    Object all = form.blank(4);
    form.call(
        WORLD,
        "gather",
        form.of(10 + rank()),
        1,
        MPI.INT,
        rank() == ROOT ? all : null,
        1,
        MPI.INT,
        ROOT);
    equal(contents(all), rank() == ROOT ? ints(10, 11, 12, -1) : ints(-1, -1, -1, -1));

    Object inPlace = rank() == ROOT ? form.of(-1, 21, -1) : form.of(20 + rank());
    form.call(WORLD, "gather", inPlace, 1, MPI.INT, ROOT);
    equal(contents(inPlace), rank() == ROOT ? ints(20, 21, 22) : ints(20 + rank()));
  }

  static void gatherv(Form form) throws Exception {
    Object own = form.of(UNEVEN_BLOCKS[rank()]);
    Object all = form.blank(4);
    form.call(
        WORLD, "gatherv", own, COUNTS[rank()], MPI.INT, all, COUNTS, DISPLACEMENTS, MPI.INT, ROOT);
    equal(contents(all), rank() == ROOT ? UNEVEN : ints(-1, -1, -1, -1));

    if (rank() == ROOT) {
      Object inPlace = form.of(20, 21, -1, -1);
      form.call(WORLD, "gatherv", inPlace, COUNTS, DISPLACEMENTS, MPI.INT, ROOT);
      equal(contents(inPlace), UNEVEN);
    } else {
      form.call(WORLD, "gatherv", own, COUNTS[rank()], MPI.INT, ROOT);
    }
  }

  static void scatter(Form form) throws Exception {
    Object own = form.blank(2);
    form.call(
        WORLD,
        "scatter",
        rank() == ROOT ? form.of(10, 11, 12) : null,
        1,
        MPI.INT,
        own,
        1,
        MPI.INT,
        ROOT);
    equal(contents(own), ints(10 + rank(), -1));

    Object inPlace = rank() == ROOT ? form.of(20, 21, 22) : form.blank(1);
    form.call(WORLD, "scatter", inPlace, 1, MPI.INT, ROOT);
    equal(contents(inPlace), rank() == ROOT ? ints(20, 21, 22) : ints(20 + rank()));
  }

  static void scatterv(Form form) throws Exception {
    Object own = form.blank(COUNTS[rank()]);
    form.call(
        WORLD,
        "scatterv",
        form.of(UNEVEN),
        COUNTS,
        DISPLACEMENTS,
        MPI.INT,
        own,
        COUNTS[rank()],
        MPI.INT,
        ROOT);
    equal(contents(own), UNEVEN_BLOCKS[rank()]);

    if (rank() == ROOT) {
      form.call(WORLD, "scatterv", form.of(UNEVEN), COUNTS, DISPLACEMENTS, MPI.INT, ROOT);
    } else {
      Object again = form.blank(COUNTS[rank()]);
      form.call(WORLD, "scatterv", again, COUNTS[rank()], MPI.INT, ROOT);
      equal(contents(again), UNEVEN_BLOCKS[rank()]);
    }
  }

  static void scattersFillLargeArrays() throws Exception {
    int count = 20_000;
    int[] all = IntStream.range(0, 3 * count).toArray();
    int[] expected = Arrays.copyOfRange(all, rank() * count, (rank() + 1) * count);
    int[] even = new int[count];
    int[] uneven = new int[count];
    WORLD.scatter(all, count, MPI.INT, even, count, MPI.INT, ROOT);
    WORLD.scatterv(
        all,
        ints(count, count, count),
        ints(0, count, 2 * count),
        MPI.INT,
        uneven,
        count,
        MPI.INT,
        ROOT);
    holds(Arrays.equals(even, expected) && Arrays.equals(uneven, expected));
  }

  static void allGather(Form form) throws Exception {
    Object all = form.blank(4);
    form.call(WORLD, "allGather", form.of(10 + rank()), 1, MPI.INT, all, 1, MPI.INT);
    equal(contents(all), ints(10, 11, 12, -1));

    Object inPlace = form.of(rank(), rank(), rank());
    form.call(WORLD, "allGather", inPlace, 1, MPI.INT);
    equal(contents(inPlace), ints(0, 1, 2));
  }

  static void allGathervWithALastCountOfZero(Form form) throws Exception {
    Object all = form.blank(4);
    form.call(
        WORLD,
        "allGatherv",
        form.of(UNEVEN_BLOCKS[rank()]),
        COUNTS[rank()],
        MPI.INT,
        all,
        COUNTS,
        DISPLACEMENTS,
        MPI.INT);
    equal(contents(all), UNEVEN);

    Object inPlace = form.of(rank(), rank(), -1, rank());
    form.call(WORLD, "allGatherv", inPlace, COUNTS, DISPLACEMENTS, MPI.INT);
    equal(contents(inPlace), ints(1, 1, -1, 0));
  }

  static void allToAll(Form form) throws Exception {
    int me = rank();
    Object sent = form.of(10 * me, 10 * me + 1, 10 * me + 2);
    Object even = form.blank(3);
    form.call(WORLD, "allToAll", sent, 1, MPI.INT, even, 1, MPI.INT);
    equal(contents(even), ints(me, 10 + me, 20 + me));

    Object placed = form.blank(4);
    form.call(
        WORLD,
        "allToAllv",
        sent,
        ints(1, 1, 1),
        ints(0, 1, 2),
        MPI.INT,
        placed,
        ints(1, 1, 1),
        ints(3, 2, 0),
        MPI.INT);
    equal(contents(placed), ints(20 + me, -1, 10 + me, me));
  }

  static void allToAllw(Form form) throws Exception {
    if (!form.suitsWindows()) {
      return;
    }
    try (Datatype apart = Datatype.createVector(2, 1, 3, MPI.INT)) {
      apart.commit();
      int me = rank();
      Object sent = form.of(me, 10 + me, 20 + me, 30 + me, 40 + me, 50 + me);
      Datatype[] plain = {MPI.INT, MPI.INT, MPI.INT};
      Datatype[] spread = {apart, apart, apart};
      Object[] arguments = {
        sent,
        ints(2, 2, 2),
        ints(0, 8, 16),
        plain,
        form.blank(6),
        ints(1, 1, 1),
        ints(0, 4, 8),
        spread
      };
      int[] expected = IntStream.of(0, 1, 2, 10, 11, 12).map(value -> value + 20 * me).toArray();
      form.call(WORLD, "allToAllw", arguments);
      equal(contents(arguments[4]), expected);
      arguments[4] = form.blank(6);
      Form.invoke(WORLD, "allToAllw", arguments);
      equal(contents(arguments[4]), expected);
    }
  }

  static void countArraysOutliveTheCallThatStartsACollective() throws Exception {
    IntBuffer all = direct(-1, -1, -1, -1);
    int[] counts = COUNTS.clone();
    Request request =
        WORLD.iAllGatherv(
            direct(UNEVEN_BLOCKS[rank()]),
            COUNTS[rank()],
            MPI.INT,
            all,
            counts,
            DISPLACEMENTS,
            MPI.INT);
    Arrays.fill(counts, 99);
    MPI.COMM_SELF.allGatherv(new int[100], 100, MPI.INT, new int[100], ints(100), ints(0), MPI.INT);
    request.waitFor();
    equal(contents(all), UNEVEN);
  }
}
