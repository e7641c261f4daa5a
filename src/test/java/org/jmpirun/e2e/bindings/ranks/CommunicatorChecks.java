package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.failsWith;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.util.List;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

final class CommunicatorChecks {
  private CommunicatorChecks() {}

  static void groupsAreSets() throws Exception {
    try (Group all = WORLD.getGroup();
        Group high = all.incl(ints(2, 1));
        Group low = all.excl(ints(2))) {
      equal(
          ints(all.getSize(), all.getRank(), high.getRank()),
          ints(3, rank(), ints(MPI.UNDEFINED, 1, 0)[rank()]));
      equal(Group.translateRanks(all, ints(0, 2), high), ints(MPI.UNDEFINED, 0));
      equal(members(Group.union(high, low)), ints(2, 1, 0));
      equal(members(Group.intersection(high, low)), ints(1));
      equal(members(Group.difference(high, low)), ints(2));
      equal(members(all.rangeIncl(new int[][] {{2, 0, -2}, {1, 1, 1}})), ints(2, 0, 1));
      equal(members(all.rangeExcl(new int[][] {{0, 2, 2}})), ints(1));
      Group none = Group.difference(low, all);
      equal(
          ints(
              Group.compare(none, MPI.GROUP_EMPTY),
              Group.compare(all, Group.union(high, low)),
              Group.compare(low, high)),
          ints(MPI.IDENT, MPI.SIMILAR, MPI.UNEQUAL));
      none.free();
      holds(none.isNull() && !MPI.GROUP_EMPTY.isNull());
    }
  }

  static void splitsGroupRanks() throws Exception {
    try (Intracomm parity = WORLD.split(rank() % 2, -rank());
        Intracomm first = WORLD.split(rank() == 0 ? 0 : MPI.UNDEFINED, 0);
        Intracomm host = WORLD.splitType(Comm.TYPE_SHARED, -rank(), MPI.INFO_NULL)) {
      equal(members(parity.getGroup()), rank() == 1 ? ints(1) : ints(2, 0));
      equal(first.isNull(), rank() != 0);
      equal(
          ints(Comm.compare(WORLD, host), Comm.compare(WORLD, WORLD), Comm.compare(WORLD, parity)),
          ints(MPI.SIMILAR, MPI.IDENT, MPI.UNEQUAL));
    }
  }

  static void subgroupsBecomeCommunicators() throws Exception {
    try (Group all = WORLD.getGroup();
        Group pair = all.incl(ints(2, 0));
        Intracomm created = WORLD.create(pair)) {
      equal(created.isNull(), rank() == 1);
      if (rank() != 1) {
        try (Intracomm alone = WORLD.createGroup(pair, 7)) {
          equal(
              ints(created.getRank(), Comm.compare(created, alone)),
              ints(1 - rank() / 2, MPI.CONGRUENT));
        }
      }
    }
  }

  static void everyKindDuplicatesAsItselfWithItsAttributes() throws Exception {
    int key = Comm.createKeyval();
    try (Info hints = new Info();
        Intracomm side = WORLD.split(rank() / 2, 0)) {
      List<Comm> kinds =
          List.of(
              WORLD.dup(),
              WORLD.createCart(ints(3), new boolean[1], false),
              WORLD.createGraph(ints(1, 2, 2), ints(1, 0), false),
              WORLD.createIntercomm(side, 0, rank() < 2 ? 2 : 0, 0));
      for (Comm original : kinds) {
        original.setAttr(key, "inherited");
        Comm started = original.iDup();
        started.getRequest().waitFor();
        for (Comm copy :
            List.of(started, original.dup(), original.clone(), original.dupWithInfo(hints))) {
          equal(
              List.of(
                  copy.getClass(),
                  Comm.compare(original, copy),
                  copy.getTopology(),
                  copy.getAttr(key)),
              List.of(original.getClass(), MPI.CONGRUENT, original.getTopology(), "inherited"));
          copy.free();
          holds(copy.isNull());
        }
        original.free();
      }
    }
    Comm.freeKeyval(key);
  }

  static void attributesAreCopies() throws Exception {
    int key = Comm.createKeyval();
    int[] value = ints(1);
    equal(WORLD.getAttr(key), null);
    WORLD.setAttr(key, value);
    value[0] = 2;
    equal(WORLD.getAttr(key), ints(1));
    throwsA(MPIException.class, "NotSerializable", () -> WORLD.setAttr(key, new Object()));
    failsWith(MPI.ERR_OTHER, () -> MPI.INT.setAttr(key, 1));
    failsWith(MPI.ERR_OTHER, () -> WORLD.setAttr(MPI.TAG_UB, 1));
    WORLD.deleteAttr(key);
    equal(WORLD.getAttr(key), null);
    // As in Open MPI, a freed key lasts until its value is deleted.
    WORLD.setAttr(key, "kept");
    Comm.freeKeyval(key);
    equal(WORLD.getAttr(key), "kept");
    WORLD.deleteAttr(key);
    failsWith(MPI.ERR_OTHER, () -> WORLD.getAttr(key));
    failsWith(MPI.ERR_KEYVAL, () -> WORLD.getAttr(MPI.KEYVAL_INVALID));
    holds((Integer) WORLD.getAttr(MPI.TAG_UB) >= 32767);
    holds(WORLD.getAttr(MPI.WTIME_IS_GLOBAL) instanceof Boolean);
    equal(WORLD.getAttr(MPI.APPNUM), 0);
  }

  static void namesAndHintsAreKept() throws Exception {
    equal(WORLD.getName(), "MPI_COMM_WORLD");
    try (Intracomm comm = MPI.COMM_SELF.dup();
        Info hints = new Info()) {
      comm.setName("é".repeat(200));
      equal(comm.getName(), "é".repeat((MPI.MAX_OBJECT_NAME - 1) / 2));
      hints.set("mpi_assert_no_any_source", "true");
      comm.setInfo(hints);
      try (Info kept = comm.getInfo()) {
        equal(kept.get("mpi_assert_no_any_source"), "true");
      }
    }
  }

  /** The world's ranks of a group's members; frees the group. */
  private static int[] members(Group group) throws MPIException {
    try (group;
        Group all = WORLD.getGroup()) {
      return Group.translateRanks(group, IntStream.range(0, group.getSize()).toArray(), all);
    }
  }
}
