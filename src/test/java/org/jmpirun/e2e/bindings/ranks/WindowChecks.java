package org.jmpirun.e2e.bindings.ranks;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.failsWith;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.contents;
import static org.jmpirun.e2e.bindings.ranks.World.direct;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.libraryIs;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Group;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Win;

final class WindowChecks {
  private WindowChecks() {}

  static void fencesCompletePutsGetsAndAccumulates(Form form) throws Exception {
    if (!form.suitsWindows()) {
      return;
    }
    Object memory = form.of(-1, 10 + rank(), 100);
    try (Win window = window(memory)) {
      Object fetched = form.blank(1);
      window.fence(MPI.MODE_NOPRECEDE);
      Form.invoke(window, "put", form.of(rank()), 1, MPI.INT, next(), 0, 1, MPI.INT);
      Form.invoke(window, "get", fetched, 1, MPI.INT, next(), 1, 1, MPI.INT);
      Form.invoke(window, "accumulate", form.of(rank() + 1), 1, MPI.INT, 0, 2, 1, MPI.INT, MPI.SUM);
      window.fence(MPI.MODE_NOSUCCEED);
      equal(contents(memory), ints(previous(), 10 + rank(), rank() == 0 ? 106 : 100));
      equal(contents(fetched), ints(10 + next()));
    }
  }

  static void atomicsFetchTheValueFromBefore(Form form) throws Exception {
    if (!form.suitsWindows()) {
      return;
    }
    try (Win window = new Win(1, 1, MPI.INFO_NULL, WORLD, direct(), Win.FLAVOR_PRIVATE)) {
      Object before = form.blank(1);
      equal(window.getAttr(MPI.WIN_SIZE), 4);
      window.lock(MPI.LOCK_EXCLUSIVE, next(), 0);
      Form.invoke(window, "fetchAndOp", form.of(5), before, MPI.INT, next(), 0, MPI.REPLACE);
      window.flush(next());
      Form.invoke(
          window,
          "getAccumulate",
          form.of(2),
          1,
          MPI.INT,
          before,
          1,
          MPI.INT,
          next(),
          0,
          1,
          MPI.INT,
          MPI.SUM);
      window.flushLocal(next());
      equal(contents(before), ints(5));
      Form.invoke(window, "compareAndSwap", form.of(9), form.of(7), before, MPI.INT, next(), 0);
      window.flush(next());
      equal(contents(before), ints(7));
      Form.invoke(window, "fetchAndOp", null, before, MPI.INT, next(), 0, MPI.NO_OP);
      window.unlock(next());
      equal(contents(before), ints(9));
      WORLD.barrier();
      equal(contents(window.getMemory()), ints(9));
    }
  }

  static void requestsCompleteTransfersUnderALock(Form form) throws Exception {
    if (!form.suitsWindows()) {
      return;
    }
    try (Win window = window(form.blank(2))) {
      Object fetched = form.blank(1);
      window.lockAll(0);
      await(window, "rPut", form.of(10), 1, MPI.INT, next(), 1, 1, MPI.INT);
      window.flushAll();
      await(window, "rAccumulate", form.of(3), 1, MPI.INT, next(), 1, 1, MPI.INT, MPI.SUM);
      window.flushLocalAll();
      await(
          window,
          "rGetAccumulate",
          form.of(2),
          1,
          MPI.INT,
          fetched,
          1,
          MPI.INT,
          next(),
          1,
          1,
          MPI.INT,
          MPI.PROD);
      equal(contents(fetched), ints(13));
      window.flushAll();
      await(window, "rGet", fetched, 1, MPI.INT, next(), 1, 1, MPI.INT);
      equal(contents(fetched), ints(26));
      window.unlockAll();
    }
  }

  static void groupsSynchronizeInPairs() throws Exception {
    IntBuffer memory = direct(-1);
    try (Win window = window(memory);
        Group all = window.getGroup();
        Group source = all.incl(ints(previous()));
        Group target = all.incl(ints(next()))) {
      for (int round = 0; round < 2; round++) {
        window.post(source, 0);
        window.start(target, 0);
        window.put(direct(rank() + round), 1, MPI.INT, next(), 0, 1, MPI.INT);
        window.complete();
        if (round == 0) {
          window.waitFor();
        }
        while (round == 1 && !window.test()) {
          Thread.yield();
        }
        equal(memory.get(0), previous() + round);
      }
    }
  }

  static void allocatedMemoryIsSharedAndNotTheCallersBuffer() throws Exception {
    IntBuffer hint = direct(1, 2);
    Win window = new Win(2, 1, MPI.INFO_NULL, WORLD, hint, Win.FLAVOR_SHARED);
    equal(contents(hint), ints(1, 2));
    MemorySegment own = window.getMemory();
    window.lockAll(MPI.MODE_NOCHECK);
    own.fill((byte) 0).setAtIndex(JAVA_INT, 1, 10 + rank());
    window.sync();
    WORLD.barrier();
    window.sync();
    equal(contents(window.getMemory(next())), ints(0, 10 + next()));
    WORLD.barrier();
    IntBuffer fetched = direct(0);
    window.get(fetched, 1, MPI.INT, next(), 1, 1, MPI.INT);
    window.unlockAll();
    equal(fetched.get(0), 10 + next());
    window.free();
    throwsA(IllegalStateException.class, "closed", () -> own.get(JAVA_INT, 0));
    failsWith(MPI.ERR_WIN, () -> window.fence(0));
    failsWith(MPI.ERR_WIN, window::free);
  }

  static void dynamicWindowsReachAttachedMemory(Form form) throws Exception {
    if (!form.suitsWindows()) {
      return;
    }
    try (Win window = new Win(MPI.INFO_NULL, WORLD)) {
      Object memory = form.blank(2);
      Form.invoke(window, "attach", memory, 8);
      long[] address = {
        (memory instanceof Buffer buffer ? MemorySegment.ofBuffer(buffer) : (MemorySegment) memory)
            .address()
      };
      WORLD.sendRecvReplace(address, 1, MPI.LONG, previous(), 0, next(), 0);
      window.fence(0);
      window.put(
          MemorySegment.ofBuffer(direct(rank())), 1, MPI.INT, next(), address[0] + 4, 1, MPI.INT);
      window.fence(0);
      equal(contents(memory), ints(-1, previous()));
      Form.invoke(window, "detach", memory);
      failsWith(MPI.ERR_BASE, () -> Form.invoke(window, "detach", memory));
    }
  }

  static void aWindowDescribesItself() throws Exception {
    DoubleBuffer memory = MPI.newDoubleBuffer(4);
    int key = Win.createKeyval();
    try (Win window = new Win(memory, 3, 1, MPI.INFO_NULL, WORLD);
        Info hints = new Info()) {
      equal(
          List.of(
              window.getAttr(MPI.WIN_BASE),
              window.getAttr(MPI.WIN_SIZE),
              window.getAttr(MPI.WIN_DISP_UNIT)),
          List.of(MemorySegment.ofBuffer(memory).address(), 24, 8));
      window.setName("halo");
      window.setAttr(key, 1.5);
      equal(List.of(window.getName(), window.getAttr(key)), List.of("halo", 1.5));
      window.deleteAttr(key);
      equal(window.getAttr(key), null);
      hints.set("accumulate_ordering", "none");
      window.setInfo(hints);
      // A library may drop any hint, and Open MPI drops this one.
      try (Info kept = window.getInfo()) {
        equal(kept.get("accumulate_ordering"), libraryIs("Open MPI") ? null : "none");
      }
      window.setErrhandler(MPI.ERRORS_RETURN);
      window.callErrhandler(MPI.ERR_OTHER);
      equal(window.getErrhandler(), MPI.ERRORS_RETURN);
    }
    Win.freeKeyval(key);
    failsWith(MPI.ERR_OTHER, () -> Win.freeKeyval(key));
  }

  static void aTransferPastEitherEndIsRefused() throws Exception {
    try (Win window = window(MPI.newIntBuffer(rank() + 1))) {
      window.fence(0);
      failsWith(
          MPI.ERR_DISP, () -> window.put(direct(1), 1, MPI.INT, next(), next() + 1, 1, MPI.INT));
      failsWith(MPI.ERR_DISP, () -> window.get(direct(1), 1, MPI.INT, 0, -1, 1, MPI.INT));
      failsWith(MPI.ERR_RANK, () -> window.put(direct(1), 1, MPI.INT, 3, 0, 1, MPI.INT));
      failsWith(MPI.ERR_TRUNCATE, () -> window.get(direct(1), 1, MPI.INT, 2, 0, 2, MPI.INT));
      failsWith(MPI.ERR_WIN, () -> window.getMemory(0));
      window.put(direct(1), 1, MPI.INT, MPI.PROC_NULL, 99, 1, MPI.INT);
      window.fence(0);
    }
    throwsA(
        IndexOutOfBoundsException.class,
        "bytes",
        () -> new Win(direct(1), 2, 1, MPI.INFO_NULL, WORLD));
  }

  private static Win window(Object memory) throws MPIException {
    return memory instanceof MemorySegment segment
        ? new Win(segment, segment.byteSize(), Integer.BYTES, MPI.INFO_NULL, WORLD)
        : new Win((Buffer) memory, ((Buffer) memory).capacity(), 1, MPI.INFO_NULL, WORLD);
  }

  private static void await(Win window, String name, Object... arguments) throws Exception {
    ((Request) Form.invoke(window, name, arguments)).waitFor();
  }
}
