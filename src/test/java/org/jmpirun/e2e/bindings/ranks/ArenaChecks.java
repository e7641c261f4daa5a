package org.jmpirun.e2e.bindings.ranks;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.direct;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.FutureTask;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.Win;

/** An arena refuses to close while MPI has an address in it, and closes afterwards. */
final class ArenaChecks {
  private ArenaChecks() {}

  static void duringARequest() throws Exception {
    for (Arena arena : List.of(Arena.ofConfined(), Arena.ofShared())) {
      MemorySegment segment = arena.allocate(JAVA_INT, 2);
      Request bySegment = MPI.COMM_SELF.iRecv(segment, 1, MPI.INT, 0, 0);
      ByteBuffer view = segment.asSlice(4).asByteBuffer().order(ByteOrder.nativeOrder());
      Request byView = MPI.COMM_SELF.iRecv(view, 1, MPI.INT, 0, 0);
      MPI.COMM_SELF.send(ints(7), 1, MPI.INT, 0, 0);
      bySegment.waitFor();
      staysOpen(arena);
      MPI.COMM_SELF.send(ints(8), 1, MPI.INT, 0, 0);
      byView.waitFor();
      equal(segment.toArray(JAVA_INT), ints(7, 8));
      arena.close();
    }
  }

  static void duringEachRunOfAPersistentRequest() throws Exception {
    Arena arena = Arena.ofConfined();
    try (Prequest receive = MPI.COMM_SELF.recvInit(arena.allocate(JAVA_INT), 1, MPI.INT, 0, 0)) {
      receive.start();
      staysOpen(arena);
      MPI.COMM_SELF.send(ints(7), 1, MPI.INT, 0, 0);
      Request.waitAll(new Request[] {receive});
      arena.close();
    }
  }

  static void untilAFreedRequestIsKnownToBeDone() throws Exception {
    Arena arena = Arena.ofConfined();
    MPI.COMM_SELF.iRecv(arena.allocate(JAVA_INT), 1, MPI.INT, 0, 0).free();
    staysOpen(arena);
    Request sent = MPI.COMM_SELF.isSend(direct(7), 1, MPI.INT, 0, 0);
    while (!sent.test()) {
      Thread.onSpinWait();
    }
    arena.close();
  }

  static void duringAnotherThreadsBlockingCall() throws Exception {
    Arena arena = Arena.ofShared();
    MemorySegment segment = arena.allocate(JAVA_INT);
    FutureTask<Status> blocked =
        new FutureTask<>(
            () -> WORLD.sendRecv(null, 0, MPI.INT, next(), 1, segment, 1, MPI.INT, previous(), 2));
    Thread.ofPlatform().start(blocked);
    WORLD.recv(null, 0, MPI.INT, previous(), 1);
    WORLD.barrier();
    staysOpen(arena);
    WORLD.barrier();
    WORLD.send(ints(7), 1, MPI.INT, next(), 2);
    blocked.get();
    equal(segment.get(JAVA_INT, 0), 7);
    arena.close();
  }

  static void whileAWindowOrItsTransferLasts() throws Exception {
    Arena exposed = Arena.ofConfined();
    Arena origin = Arena.ofConfined();
    try (Win window = new Win(exposed.allocate(16, 16), 16, 1, MPI.INFO_NULL, WORLD)) {
      window.fence(0);
      window.put(origin.allocate(JAVA_INT), 1, MPI.INT, next(), 0, 1, MPI.INT);
      staysOpen(origin);
      window.fence(0);
      origin.close();
      staysOpen(exposed);
    }
    exposed.close();
  }

  static void aWindowIsNotFreedUnderARequestOnItsMemory() throws Exception {
    try (Win window = new Win(16, 1, MPI.INFO_NULL, WORLD, Win.FLAVOR_PRIVATE)) {
      Request receive = MPI.COMM_SELF.iRecv(window.getMemory(), 1, MPI.INT, 0, 0);
      throwsA(IllegalStateException.class, "acquired", window::free);
      MPI.COMM_SELF.send(direct(7), 1, MPI.INT, 0, 0);
      receive.waitFor();
    }
  }

  private static void staysOpen(Arena arena) {
    throwsA(IllegalStateException.class, "acquired", arena::close);
  }
}
