package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.contents;
import static org.jmpirun.e2e.bindings.ranks.World.direct;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Win;

/** Buffers in Java's default byte order, which is not the machine's. */
final class ByteOrderChecks {
  private static final String NAMES_THE_ORDER = "byte order BIG_ENDIAN";

  private ByteOrderChecks() {}

  static void aTypedBufferReducesToTheRightValue() throws Exception {
    for (ByteBuffer bytes : List.of(ByteBuffer.allocateDirect(8), ByteBuffer.allocate(8))) {
      DoubleBuffer value = bytes.asDoubleBuffer().put(0, 1.5);
      WORLD.allReduce(value, 1, MPI.DOUBLE, MPI.SUM);
      equal(value.get(0), 4.5);
    }
    IntBuffer sum = bigEndian(0);
    WORLD.iAllReduce(bigEndian(200), sum, 1, MPI.INT, MPI.SUM).waitFor();
    equal(sum.get(0), 600);
  }

  static void aTypedBufferExchangesValuesWithAnArray() throws Exception {
    int[] array = new int[2];
    Request sent = WORLD.iSend(bigEndian(rank(), 258), 2, MPI.INT, next(), 0);
    WORLD.recv(array, 2, MPI.INT, previous(), 0);
    sent.waitFor();
    equal(array, ints(previous(), 258));

    IntBuffer longerThanTheMessage = bigEndian(7, 8, 9);
    Request received = MPI.COMM_SELF.iRecv(longerThanTheMessage, 3, MPI.INT, 0, 0);
    MPI.COMM_SELF.send(ints(1, 2), 2, MPI.INT, 0, 0);
    Request.waitAll(new Request[] {received});
    equal(contents(longerThanTheMessage), ints(1, 2, 9));
  }

  static void aDatatypeMayCutItsElements() throws Exception {
    IntBuffer target = bigEndian(0, 0x11223344);
    MPI.COMM_SELF.sendRecv(bigEndian(-1, 0x55667788), 5, MPI.BYTE, 0, 0, target, 5, MPI.BYTE, 0, 0);
    equal(contents(target), ints(-1, 0x11223388));
  }

  static void blocksOfTheirOwnDatatypesAreConverted() throws Exception {
    IntBuffer target = bigEndian(5, 6);
    Datatype[] types = {MPI.INT};
    MPI.COMM_SELF.allToAllw(direct(258), ints(1), ints(0), types, target, ints(1), ints(4), types);
    equal(contents(target), ints(5, 258));
  }

  static void aPersistentRequestSeesEachNewContent() throws Exception {
    IntBuffer out = bigEndian(0);
    IntBuffer in = bigEndian(0);
    try (Prequest send = WORLD.sendInit(out, 1, MPI.INT, next(), 0);
        Prequest receive = WORLD.recvInit(in, 1, MPI.INT, previous(), 0)) {
      Prequest[] both = {receive, send};
      for (int round = 1; round <= 3; round++) {
        out.put(0, 1000 * round + rank());
        Prequest.startAll(both);
        if (round == 1) {
          Request.waitAll(both);
        } else if (round == 2) {
          Request.waitAny(both);
          Request.waitAny(both);
        } else {
          send.waitFor();
          Request.waitSome(both);
        }
        equal(in.get(0), 1000 * round + previous());
      }
      in.put(0, 5);
      receive.waitFor();
      equal(in.get(0), 5);
    }
  }

  static void oneSidedCallsConvertTheirOrigins() throws Exception {
    IntBuffer memory = direct(200);
    IntBuffer fetched = bigEndian(0);
    try (Win window = new Win(memory, 1, 1, MPI.INFO_NULL, WORLD)) {
      window.fence(0);
      window.accumulate(bigEndian(100), 1, MPI.INT, next(), 0, 1, MPI.INT, MPI.SUM);
      window.fence(0);
      window.get(fetched, 1, MPI.INT, next(), 0, 1, MPI.INT);
      window.fence(0);
    }
    equal(ints(memory.get(0), fetched.get(0)), ints(300, 300));
    refused(() -> new Win(fetched, 1, 1, MPI.INFO_NULL, WORLD));
  }

  static void aByteBufferMovesAsBytesAlone() throws Exception {
    ByteBuffer bytes = ByteBuffer.allocateDirect(8).putDouble(0, rank() + 1.5);
    WORLD.bcast(bytes, 8, MPI.BYTE, 0);
    equal(bytes.getDouble(0), 1.5);
    WORLD.allReduce(bytes, 8, MPI.BYTE, MPI.BOR);
    equal(bytes.getDouble(0), 1.5);

    Datatype[] types = {MPI.INT};
    refused(() -> WORLD.send(bytes, 1, MPI.DOUBLE, MPI.PROC_NULL, 0));
    refused(() -> WORLD.iRecv(bytes, 1, MPI.DOUBLE, MPI.PROC_NULL, 0));
    refused(() -> WORLD.bcast(ByteBuffer.allocate(8), 1, MPI.DOUBLE, 0));
    refused(() -> WORLD.bcast(MPI.slice(bytes.duplicate(), 4), 1, MPI.INT, 0));
    refused(() -> MPI.COMM_SELF.allGatherv(ints(1), 1, MPI.INT, bytes, ints(1), ints(0), MPI.INT));
    refused(
        () ->
            MPI.COMM_SELF.allToAllw(
                direct(1), ints(1), ints(0), types, bytes, ints(1), ints(0), types));
    refused(() -> WORLD.allReduce(bytes, 1, MPI.DOUBLE, MPI.SUM));
    refused(() -> WORLD.iAllReduce(bytes, 1, MPI.INT2, MPI.MAXLOC));
    try (Win window = new Win(bytes, 8, 1, MPI.INFO_NULL, WORLD)) {
      refused(() -> window.put(direct(1), 1, MPI.INT, next(), 0, 1, MPI.INT));
      refused(() -> window.get(direct(1), 1, MPI.INT, next(), 0, 1, MPI.INT));
      refused(() -> window.accumulate(direct(1), 1, MPI.INT, next(), 0, 1, MPI.INT, MPI.SUM));
    }
    try (Win dynamic = new Win(MPI.INFO_NULL, WORLD)) {
      refused(() -> dynamic.attach(bytes, 8));
    }
  }

  static void aByteBuffersOrderIsReadAtEveryCall() throws Exception {
    ByteBuffer bytes = MPI.newByteBuffer(4);
    WORLD.send(bytes, 1, MPI.INT, MPI.PROC_NULL, 0);
    bytes.order(ByteOrder.BIG_ENDIAN);
    refused(() -> WORLD.send(bytes, 1, MPI.INT, MPI.PROC_NULL, 0));
  }

  private static void refused(Expect.Action call) {
    throwsA(MPIException.class, NAMES_THE_ORDER, call);
  }

  private static IntBuffer bigEndian(int... values) {
    return ByteBuffer.allocateDirect(4 * values.length).asIntBuffer().put(0, values);
  }
}
