package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.World.contents;
import static org.jmpirun.e2e.bindings.ranks.World.direct;
import static org.jmpirun.e2e.bindings.ranks.World.ints;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.FloatComplex;
import mpi.MPI;
import mpi.MPIException;

/** What each kind of buffer means. */
final class BufferChecks {
  private BufferChecks() {}

  static void arraysOfEveryTypeArrive() throws Exception {
    arrives(new byte[] {-1, 2}, new byte[2], MPI.BYTE);
    arrives(new boolean[] {true, false}, new boolean[] {false, true}, MPI.BOOLEAN);
    arrives(new char[] {'a', '\uffee'}, new char[2], MPI.CHAR);
    arrives(new short[] {-1, 2}, new short[2], MPI.SHORT);
    arrives(new int[] {-1, 2}, new int[2], MPI.INT);
    arrives(new long[] {Long.MIN_VALUE, 2}, new long[2], MPI.LONG);
    arrives(new float[] {-1.5f, 2}, new float[2], MPI.FLOAT);
    arrives(new double[] {Math.PI, 2}, new double[2], MPI.DOUBLE);
  }

  static void slicesOfEveryTypeStartAtTheirOffset() throws Exception {
    equal(
        copy(MPI.slice(new byte[] {1, 2}, 1), MPI.slice(MPI.newByteBuffer(3), 2), MPI.BYTE).get(0),
        (byte) 2);
    equal(
        copy(MPI.slice(new char[] {1, 2}, 1), MPI.slice(MPI.newCharBuffer(3), 2), MPI.CHAR).get(0),
        (char) 2);
    equal(
        copy(MPI.slice(new short[] {1, 2}, 1), MPI.slice(MPI.newShortBuffer(3), 2), MPI.SHORT)
            .get(0),
        (short) 2);
    equal(
        copy(MPI.slice(new int[] {1, 2}, 1), MPI.slice(MPI.newIntBuffer(3), 2), MPI.INT).get(0), 2);
    equal(
        copy(MPI.slice(new long[] {1, 2}, 1), MPI.slice(MPI.newLongBuffer(3), 2), MPI.LONG).get(0),
        2L);
    equal(
        copy(MPI.slice(new float[] {1, 2}, 1), MPI.slice(MPI.newFloatBuffer(3), 2), MPI.FLOAT)
            .get(0),
        2f);
    equal(
        copy(MPI.slice(new double[] {1, 2}, 1), MPI.slice(MPI.newDoubleBuffer(3), 2), MPI.DOUBLE)
            .get(0),
        2.0);
    int[] array = new int[3];
    copy(ints(7), MPI.slice(array, 1), MPI.INT);
    equal(array, ints(0, 7, 0));
  }

  static void positionAndLimitAreIgnoredAndKept() throws Exception {
    for (IntBuffer source :
        List.of(direct(1, 2, 3, 4).position(2).limit(3), IntBuffer.wrap(ints(1, 2, 3, 4), 2, 1))) {
      equal(transfer(source, new int[4], 4, MPI.INT), ints(1, 2, 3, 4));
      equal(ints(source.position(), source.limit()), ints(2, 3));
      equal(contents(MPI.slice(source, 1)), ints(2, 3, 4));
      equal(ints(source.position(), source.limit()), ints(1, 4));
    }
    equal(MPI.slice(new byte[4], 1).order(), ByteOrder.nativeOrder());
  }

  static void bytesHoldAnyTypeAndDescribeAnyBuffer() throws Exception {
    equal(copy(ints(0x01020304), MPI.slice(new byte[4], 0), MPI.INT).getInt(0), 0x01020304);
    equal(transfer(ints(-1, -1), new int[2], 5, MPI.BYTE), ints(-1, 0xff));
  }

  static void oneKindOfArrayTravelsAsAnotherDatatype() throws Exception {
    equal(transfer(ints(1, -2), new int[2], 4, MPI.CHAR), ints(1, -2));
    equal(copy(new float[] {1.5f}, new int[1], MPI.INT), ints(Float.floatToIntBits(1.5f)));
    equal(copy(ints(3, 1), new long[1], MPI.DOUBLE), new long[] {(1L << 32) + 3});
  }

  static void aReadOnlyBufferIsASource() throws Exception {
    equal(copy(MPI.slice(ints(3, 4), 1).asReadOnlyBuffer(), new int[1], MPI.INT), ints(4));
    equal(copy(CharBuffer.wrap("text").position(2), new char[1], MPI.CHAR), new char[] {'t'});
    equal(copy(direct(5).asReadOnlyBuffer(), new int[1], MPI.INT), ints(5));
    equal(copy(MemorySegment.ofArray(ints(6)).asReadOnly(), new int[1], MPI.INT), ints(6));
  }

  static void aLargeArrayArrivesWhole() throws Exception {
    int[] data = new Random(1).ints(700_001).toArray();
    holds(Arrays.equals(transfer(data, new int[data.length], data.length, MPI.INT), data));
  }

  static void manyDirectBuffersKeepTheirOwnAddresses() throws Exception {
    List<IntBuffer> buffers = IntStream.range(0, 3000).mapToObj(World::direct).toList();
    for (int i = 0; i < 2 * buffers.size(); i++) {
      equal(copy(buffers.get(i % buffers.size()), new int[1], MPI.INT), ints(i % buffers.size()));
    }
  }

  static void complexNumbersAreViewsOfTheirBuffers() throws Exception {
    double[] doubles = {1, 2, 0, 0};
    DoubleComplex.get(doubles, 1).putReal(3);
    DoubleComplex.get(doubles, 1).putImag(4);
    ByteBuffer bytes = transfer(doubles, MPI.newByteBuffer(32), 2, MPI.DOUBLE_COMPLEX);
    equal(
        List.of(
            DoubleComplex.get(bytes).getImag(),
            DoubleComplex.get(bytes, 1).getReal(),
            DoubleComplex.get(doubles).getReal()),
        List.of(2.0, 3.0, 1.0));
    equal(
        DoubleComplex.get(DoubleComplex.get(bytes.asDoubleBuffer(), 1).getBuffer()).getImag(), 4.0);

    float[] floats = {5, 6, 0, 0};
    FloatComplex.get(floats, 1).putReal(7);
    FloatComplex.get(floats, 1).putImag(8);
    transfer(floats, bytes, 2, MPI.FLOAT_COMPLEX);
    equal(
        List.of(
            FloatComplex.get(bytes).getImag(),
            FloatComplex.get(bytes, 1).getReal(),
            FloatComplex.get(floats).getReal()),
        List.of(6f, 7f, 5f));
    equal(FloatComplex.get(FloatComplex.get(bytes.asFloatBuffer(), 1).getBuffer()).getImag(), 8f);
  }

  private static void arrives(Object sent, Object received, Datatype type) throws MPIException {
    equal(transfer(sent, received, 2, type), sent);
  }

  private static <T> T copy(Object from, T to, Datatype type) throws MPIException {
    return transfer(from, to, 1, type);
  }

  private static <T> T transfer(Object from, T to, int count, Datatype type) throws MPIException {
    MPI.COMM_SELF.sendRecv(from, count, type, 0, 0, to, count, type, 0, 0);
    return to;
  }
}
