package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.failsWith;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.direct;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import mpi.Datatype;
import mpi.Freeable;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Prequest;
import mpi.UncheckedMPIException;
import mpi.UserFunction;
import mpi.Win;

/**
 * Mistakes that must be exceptions. The error handler stays fatal, so none of them may reach the
 * library.
 */
final class MisuseChecks {
  private MisuseChecks() {}

  static void aBufferThatIsTooShort(Form form) {
    Class<? extends Exception> expected =
        form == Form.ARRAY || form == Form.HEAP_SEGMENT || form == Form.STARTED_ARRAY
            ? ArrayIndexOutOfBoundsException.class
            : IndexOutOfBoundsException.class;
    Object two = form.blank(2);
    throwsA(expected, "has 8 bytes", () -> form.call(WORLD, "send", two, 3, MPI.INT, 0, 0));
    throwsA(
        expected,
        "has 8 bytes",
        () -> form.call(WORLD, "recv", two, Integer.MAX_VALUE, MPI.INT, 0, 0));
    throwsA(
        expected,
        "has 8 bytes",
        () -> form.call(WORLD, "allGather", form.of(1), 1, MPI.INT, two, 1, MPI.INT));
    throwsA(
        expected,
        "has 8 bytes",
        () -> form.call(WORLD, "allGatherv", two, ints(1, 1, 1), ints(0, 1, 2), MPI.INT));
    throwsA(
        expected,
        "bytes -4",
        () -> form.call(WORLD, "allGatherv", two, ints(1, 1, 1), ints(-1, 0, 1), MPI.INT));
    throwsA(
        expected,
        "has 8 bytes",
        () -> form.call(WORLD, "reduceScatterBlock", two, 1, MPI.INT, MPI.SUM));
  }

  /** UlfmTest has them on Open MPI 5. */
  static void faultToleranceOnALibraryWithoutIt() throws Exception {
    failsWith(MPI.ERR_COMM, () -> Intercomm.getParent().shrink());
    if (MPI.getLibVersion().startsWith("Open MPI v5")) {
      return;
    }
    int unsupported = MPI.ERR_UNSUPPORTED_OPERATION;
    failsWith(unsupported, WORLD::revoke);
    failsWith(unsupported, WORLD::isRevoked);
    failsWith(unsupported, WORLD::shrink);
    failsWith(unsupported, () -> WORLD.agree(1));
    failsWith(unsupported, WORLD::getFailed);
    failsWith(unsupported, WORLD::ackFailed);
  }

  static void aBufferOfTheWrongKind() throws Exception {
    failsWith(MPI.ERR_TYPE, () -> WORLD.allReduce(new int[2], 1, MPI.FLOAT, MPI.SUM));
    failsWith(MPI.ERR_TYPE, () -> WORLD.allReduce(MPI.newDoubleBuffer(2), 1, MPI.LONG, MPI.SUM));
    failsWith(MPI.ERR_BUFFER, () -> send(new int[1][1], MPI.INT));
    failsWith(MPI.ERR_BUFFER, () -> send(null, MPI.INT));
    throwsA(
        ReadOnlyBufferException.class,
        "",
        () -> WORLD.recv(IntBuffer.allocate(1).asReadOnlyBuffer(), 1, MPI.INT, 0, 0));
    throwsA(
        ReadOnlyBufferException.class,
        "",
        () -> WORLD.recv(direct(1).asReadOnlyBuffer(), 1, MPI.INT, 0, 0));
    throwsA(
        IllegalArgumentException.class,
        "read-only",
        () -> WORLD.recv(Arena.ofAuto().allocate(4).asReadOnly(), 1, MPI.INT, 0, 0));
    try (Win window = new Win(direct(0), 1, 1, null, WORLD)) {
      throwsA(
          IllegalArgumentException.class,
          "direct",
          () -> window.put(IntBuffer.allocate(1), 1, MPI.INT, 0, 0, 1, MPI.INT));
      throwsA(
          IllegalArgumentException.class,
          "native",
          () -> window.put(MemorySegment.ofArray(new int[1]), 1, MPI.INT, 0, 0, 1, MPI.INT));
    }
    throwsA(
        NullPointerException.class, "buffer", () -> WORLD.iSend((Buffer) null, 1, MPI.INT, 0, 0));
    throwsA(IllegalArgumentException.class, "MemorySegment", () -> MPI.newLongBuffer(1 << 29));
  }

  static void memoryWhoseArenaIsClosed() throws Exception {
    Arena arena = Arena.ofConfined();
    MemorySegment segment = arena.allocate(4);
    ByteBuffer view = segment.asByteBuffer().order(ByteOrder.nativeOrder());
    send(view, MPI.INT);
    try (Prequest later = WORLD.sendInit(segment, 1, MPI.INT, MPI.PROC_NULL, 0)) {
      arena.close();
      System.gc();
      throwsA(IllegalStateException.class, "closed", () -> send(segment, MPI.INT));
      throwsA(IllegalStateException.class, "closed", () -> send(view, MPI.INT));
      throwsA(IllegalStateException.class, "closed", later::start);
    }
  }

  static void countsThatCannotBeRight() {
    failsWith(MPI.ERR_COUNT, () -> WORLD.send(new int[1], -1, MPI.INT, 0, 0));
    failsWith(MPI.ERR_COUNT, () -> WORLD.allReduce(new int[1], -1, MPI.INT, MPI.SUM));
    failsWith(
        MPI.ERR_COUNT, () -> WORLD.allGatherv(new int[3], ints(1, -1, 1), ints(0, 1, 2), MPI.INT));
    failsWith(MPI.ERR_COUNT, () -> WORLD.allGather(new int[1], 1, MPI.INT, new int[9], 3, MPI.INT));
    failsWith(MPI.ERR_ARG, () -> WORLD.allGatherv(new int[3], ints(1, 1), ints(0, 1, 2), MPI.INT));
    failsWith(MPI.ERR_ARG, () -> WORLD.gatherv(new int[1], 1, MPI.INT, rank()));
    failsWith(
        MPI.ERR_ROOT,
        () -> WORLD.gatherv(new int[3], ints(1, 1, 1), ints(0, 1, 2), MPI.INT, next()));
    failsWith(MPI.ERR_ARG, () -> Datatype.createIndexed(ints(1, 1), ints(0), MPI.INT));
    failsWith(MPI.ERR_ARG, () -> WORLD.createGraph(ints(1, 2, 3), ints(1), false));
    failsWith(
        MPI.ERR_TOPOLOGY,
        () -> WORLD.neighborAllGather(new int[1], 1, MPI.INT, new int[9], 1, MPI.INT));
  }

  static void freedHandles() throws Exception {
    Intracomm comm = MPI.COMM_SELF.dup();
    comm.bcast(new int[1], 1, MPI.INT, 0);
    Group group = comm.getGroup();
    Datatype type = Datatype.createContiguous(1, MPI.INT);
    throwsA(MPIException.class, "commit", () -> send(new int[1], type));
    Info info = new Info();
    Op op = new Op(new UserFunction() {}, true);
    Prequest request = WORLD.recvInit(direct(1), 1, MPI.INT, 0, 0);
    for (Freeable handle : List.of(comm, group, type, info, op, request)) {
      handle.free();
    }
    failsWith(MPI.ERR_COMM, () -> comm.bcast(new int[1], 1, MPI.INT, 0));
    failsWith(MPI.ERR_COMM, comm::free);
    throwsA(UncheckedMPIException.class, "freed", comm::clone);
    failsWith(MPI.ERR_GROUP, () -> WORLD.create(group));
    failsWith(MPI.ERR_TYPE, () -> send(new int[1], type));
    failsWith(MPI.ERR_INFO, () -> WORLD.dupWithInfo(info));
    failsWith(MPI.ERR_OP, () -> WORLD.allReduce(new int[1], 1, MPI.INT, op));
    failsWith(MPI.ERR_REQUEST, request::start);
    for (AutoCloseable handle : List.of(comm, group, type, info, op, request)) {
      handle.close();
    }
  }

  static void predefinedHandlesCannotBeFreed() throws Exception {
    for (Freeable handle :
        List.of(WORLD, MPI.COMM_SELF, MPI.GROUP_EMPTY, MPI.INT, MPI.INFO_ENV, MPI.SUM)) {
      throwsA(MPIException.class, "predefined", handle::free);
      ((AutoCloseable) handle).close();
    }
    holds(
        !WORLD.isNull()
            && !MPI.GROUP_EMPTY.isNull()
            && !MPI.INT.isNull()
            && !MPI.INFO_ENV.isNull()
            && !MPI.SUM.isNull());
  }

  private static void send(Object buffer, Datatype type) throws MPIException {
    WORLD.send(buffer, 1, type, MPI.PROC_NULL, 0);
  }
}
