package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.util.List;
import mpi.Datatype;
import mpi.Group;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Op;
import mpi.Request;
import mpi.Status;
import mpi.UncheckedMPIException;
import mpi.Win;
import mpi.ffi.OpenRequests;

/** Scalars, lambdas, records, slices in non-blocking calls, and the text of handles. */
final class ShorthandChecks {
  private record Position(double x, float y) {}

  private record Particle(byte kind, Position at, long id, boolean live, char c, short s, int n) {}

  private record Best(double value, int rank) {}

  private record Named(int id, String name) {}

  private ShorthandChecks() {}

  private static Particle particle(int n) {
    return new Particle(
        (byte) -n, new Position(n + 0.5, -n), 1L << 40 | n, n % 2 == 0, (char) n, (short) -n, n);
  }

  static void scalarsAreReduced() throws Exception {
    equal(WORLD.allReduce(rank() + 0.5, MPI.SUM), 4.5);
    equal(WORLD.allReduce(1L << 40 | rank(), MPI.MAX), 1L << 40 | 2);
    equal(WORLD.allReduce(rank() + 2, MPI.PROD), 24);
    equal(WORLD.allReduce(rank() != 1, MPI.LAND), false);
    equal(WORLD.allReduce(rank() == 1, MPI.LOR), true);
    equal(WORLD.reduce(rank() + 0.5, MPI.MIN, 1), rank() == 1 ? 0.5 : 0.0);
    equal(WORLD.reduce(1L << 40, MPI.SUM, 2), rank() == 2 ? 3L << 40 : 0L);
    equal(WORLD.reduce(1 << rank(), MPI.BOR, 0), rank() == 0 ? 7 : 0);
  }

  static void lambdasAreOperations() throws Exception {
    try (Op norm = Op.ofDoubles(Math::hypot, true);
        Op last = Op.ofLongs((a, b) -> b, false);
        Op first = Op.ofInts((a, b) -> a, false);
        Datatype everyOther = Datatype.createVector(2, 1, 2, MPI.INT)) {
      holds(Math.abs(WORLD.allReduce(new double[] {3, 4, 12}[rank()], norm) - 13) < 1e-12);
      equal(WORLD.allReduce(10L + rank(), last), 12L);
      everyOther.commit();
      int[] values = ints(rank() + 1, rank(), rank() + 5);
      WORLD.allReduce(values, 1, everyOther, first);
      equal(values, ints(1, rank(), 5));
      throwsA(
          UncheckedMPIException.class,
          "combines MPI.DOUBLE, but the datatype is MPI.LONG",
          () -> WORLD.allReduce(1L, norm));
    }
  }

  static void anUncheckedExceptionHasTheErrorsClass() {
    int errorClass = MPI.SUCCESS;
    try {
      WORLD.iSend(ints(1), -1, MPI.INT, 0, 0);
    } catch (UncheckedMPIException e) {
      errorClass = e.getCause().getErrorClass();
    }
    equal(errorClass, MPI.ERR_COUNT);
  }

  static void openRequestsAreCounted() throws Exception {
    int before = OpenRequests.count();
    Request open = WORLD.iRecv(ints(0), 1, MPI.INT, rank(), 0);
    equal(OpenRequests.count(), before + 1);
    WORLD.send(ints(1), 1, MPI.INT, rank(), 0);
    open.waitFor();
    equal(OpenRequests.count(), before);
  }

  static void arraysOfRecordsAreBuffers() throws Exception {
    Datatype type = Datatype.ofRecord(Particle.class);
    equal(type.getSize(), 1 + 8 + 4 + 8 + 1 + 2 + 2 + 4);
    Particle[] own = {particle(rank()), particle(rank() + 10)};
    Particle[] got = new Particle[3];
    Status status = WORLD.sendRecv(own, 2, type, next(), 0, got, 3, type, previous(), 0);
    equal(status.getCount(type), 2);
    equal(got, new Particle[] {particle(previous()), particle(previous() + 10), null});

    Particle[] all = new Particle[3];
    WORLD.iAllGather(own, 1, type, all, 1, type).waitFor();
    equal(all, new Particle[] {particle(0), particle(1), particle(2)});

    try (Datatype ends = Datatype.createVector(2, 1, 2, type)) {
      ends.commit();
      Particle[] spread = rank() == 0 ? all : new Particle[3];
      WORLD.bcast(spread, 1, ends, 0);
      equal(spread, new Particle[] {particle(0), rank() == 0 ? particle(1) : null, particle(2)});
    }
    type.close();
    holds(Datatype.ofRecord(Particle.class) == type && !type.isNull());
  }

  static void recordsAreReduced() throws Exception {
    try (Op best = Op.ofRecords(Best.class, (a, b) -> b.value > a.value ? b : a, false)) {
      Best[] values = {new Best(rank() % 2, rank()), new Best(1, rank())};
      WORLD.allReduce(values, 2, Datatype.ofRecord(Best.class), best);
      equal(values, new Best[] {new Best(1, 1), new Best(1, 0)});
    }
  }

  static void unfitRecordsAreRefused() throws Exception {
    Datatype type = Datatype.ofRecord(Best.class);
    throwsA(
        IllegalArgumentException.class,
        "Named.name is a java.lang.String",
        () -> Datatype.ofRecord(Named.class));
    throwsA(
        MPIException.class,
        "needs Datatype.ofRecord(Position.class)",
        () -> WORLD.send(new Position[1], 1, type, 0, 0));
    throwsA(
        NullPointerException.class,
        "element 1 of the array is null",
        () -> WORLD.send(new Best[] {new Best(0, 0), null}, 2, type, 0, 0));
    throwsA(ArrayIndexOutOfBoundsException.class, "", () -> WORLD.recv(new Best[1], 2, type, 0, 0));
  }

  static void slicesOfOneArrayTakeBothHalos() throws Exception {
    double[] row = {-1, rank() + 0.25, 0, rank() + 0.75, -1};
    Request[] requests = {
      WORLD.iRecv(row, 1, MPI.DOUBLE, previous(), 0),
      WORLD.iRecv(MPI.slice(row, 4), 1, MPI.DOUBLE, next(), 1),
      WORLD.iSend(MPI.slice(row, 3), 1, MPI.DOUBLE, next(), 0),
      WORLD.iSend(MPI.slice(row, 1), 1, MPI.DOUBLE, previous(), 1)
    };
    row[2] = 42;
    Request.waitAll(requests);
    equal(row, new double[] {previous() + 0.75, rank() + 0.25, 42, rank() + 0.75, next() + 0.25});
  }

  static void handlesAndStatusesDescribeThemselves() throws Exception {
    equal(WORLD.toString(), "Intracomm[MPI_COMM_WORLD, rank " + rank() + " of 3]");
    equal("" + List.of(MPI.INT2, MPI.DOUBLE_COMPLEX), "[MPI.INT2, MPI.DOUBLE_COMPLEX]");
    equal("" + List.of(MPI.MAXLOC, MPI.ERRORS_RETURN), "[MPI.MAXLOC, MPI.ERRORS_RETURN]");
    equal(new Message() + " " + MPI.INFO_NULL, "Message[null] Info[null]");
    Request request = WORLD.iSend(ints(1, 2), 2, MPI.INT, next(), 7);
    equal(request.toString(), "Request[active]");
    Status status = WORLD.recv(new int[5], 5, MPI.INT, MPI.ANY_SOURCE, 7);
    request.waitFor();
    equal(
        status + " " + request, "Status[source=" + previous() + ", tag=7, bytes=8] Request[null]");
    Win window = new Win(World.direct(0), 1, 1, null, WORLD);
    mpi.File file =
        new mpi.File(
            WORLD, "named.dat", MPI.MODE_CREATE | MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE);
    try (window;
        file;
        Group group = WORLD.getGroup();
        Datatype column = Datatype.createVector(3, 1, 2, MPI.DOUBLE)) {
      equal(group + " " + file, "Group[rank " + rank() + " of 3] File[named.dat]");
      equal(column.toString(), "Datatype[24 bytes of MPI.DOUBLE, extent 40]");
    }
    equal(window + " " + file, "Win[null] File[null]");
  }
}
