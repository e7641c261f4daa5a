package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.contents;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.util.Arrays;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.DoubleInt;
import mpi.FloatInt;
import mpi.Int2;
import mpi.LongInt;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.ShortInt;

final class ReductionChecks {
  private ReductionChecks() {}

  static void reduce(Form form) throws Exception {
    Object sum = form.blank(2);
    form.call(
        WORLD, "reduce", form.of(rank() + 1), rank() == 0 ? sum : null, 1, MPI.INT, MPI.SUM, 0);
    equal(contents(sum), ints(rank() == 0 ? 6 : -1, -1));

    Object inPlace = form.of(rank() + 2);
    form.call(WORLD, "reduce", inPlace, 1, MPI.INT, MPI.PROD, 2);
    equal(contents(inPlace), ints(rank() == 2 ? 24 : rank() + 2));
  }

  static void allReduce(Form form) throws Exception {
    Object sum = form.blank(3);
    form.call(WORLD, "allReduce", form.of(rank(), 1), sum, 2, MPI.INT, MPI.SUM);
    equal(contents(sum), ints(3, 3, -1));
    form.call(WORLD, "allReduce", sum, 2, MPI.INT, MPI.SUM);
    equal(contents(sum), ints(9, 9, -1));
    form.call(WORLD, "allReduce", sum, sum, 2, MPI.INT, MPI.SUM);
    equal(contents(sum), ints(27, 27, -1));
  }

  static void reduceScatter(Form form) throws Exception {
    int[] counts = {2, 0, 1};
    int[] expected = new int[][] {{3, 6}, {}, {9}}[rank()];
    Object input = form.of(rank(), 2 * rank(), 3 * rank());
    Object own = form.blank(expected.length);
    form.call(WORLD, "reduceScatter", input, own, counts, MPI.INT, MPI.SUM);
    equal(contents(own), expected);
    form.call(WORLD, "reduceScatter", input, counts, MPI.INT, MPI.SUM);
    equal(Arrays.copyOf(contents(input), expected.length), expected);
  }

  static void reduceScatterBlock(Form form) throws Exception {
    Object input = form.of(rank(), 2 * rank(), 3 * rank());
    Object own = form.blank(2);
    form.call(WORLD, "reduceScatterBlock", input, own, 1, MPI.INT, MPI.SUM);
    equal(contents(own), ints(3 * (rank() + 1), -1));
    form.call(WORLD, "reduceScatterBlock", input, 1, MPI.INT, MPI.SUM);
    equal(contents(input)[0], 3 * (rank() + 1));
  }

  static void scan(Form form) throws Exception {
    Object input = form.of(rank() + 1);
    Object prefix = form.blank(1);
    form.call(WORLD, "scan", input, prefix, 1, MPI.INT, MPI.SUM);
    equal(contents(prefix)[0], ints(1, 3, 6)[rank()]);
    form.call(WORLD, "scan", input, 1, MPI.INT, MPI.PROD);
    equal(contents(input)[0], ints(1, 2, 6)[rank()]);
  }

  static void exScan(Form form) throws Exception {
    Object input = form.of(rank() + 2);
    Object prefix = form.blank(1);
    form.call(WORLD, "exScan", input, prefix, 1, MPI.INT, MPI.SUM);
    form.call(WORLD, "exScan", input, 1, MPI.INT, MPI.PROD);
    if (rank() > 0) {
      equal(ints(contents(prefix)[0], contents(input)[0]), rank() == 1 ? ints(2, 2) : ints(5, 6));
    }
  }

  static void everyPredefinedOperationIsItself() throws Exception {
    List<Op> ops =
        List.of(
            MPI.MAX, MPI.MIN, MPI.SUM, MPI.PROD, MPI.BAND, MPI.BOR, MPI.BXOR, MPI.LAND, MPI.LOR,
            MPI.LXOR);
    int[][] expected = {
      {12, 3}, {6, 0}, {18, 3}, {72, 0}, {4, 0}, {14, 3}, {10, 3}, {1, 0}, {1, 1}, {0, 1}
    };
    for (int i = 0; i < ops.size(); i++) {
      equal(reduced(ints(12, 0), ints(6, 3), 2, MPI.INT, ops.get(i)), expected[i]);
      holds(ops.get(i).isCommutative() && !ops.get(i).isNull());
    }
  }

  static void everyBasicTypeReducesAsItself() throws Exception {
    equal(
        reduced(new boolean[] {true, false}, new boolean[] {true, true}, 2, MPI.BOOLEAN, MPI.LAND),
        new boolean[] {true, false});
    equal(reduced(new short[] {-1}, new short[] {1}, 1, MPI.SHORT, MPI.MAX), new short[] {1});
    equal(
        reduced(new long[] {1L << 40}, new long[] {-1}, 1, MPI.LONG, MPI.SUM),
        new long[] {(1L << 40) - 1});
    equal(reduced(new float[] {1.5f}, new float[] {2}, 1, MPI.FLOAT, MPI.PROD), new float[] {3});
    equal(
        reduced(new double[] {1.5}, new double[] {2}, 1, MPI.DOUBLE, MPI.SUM), new double[] {3.5});
    equal(
        reduced(new float[] {1, 2}, new float[] {3, 4}, 1, MPI.FLOAT_COMPLEX, MPI.PROD),
        new float[] {-5, 10});
    equal(
        reduced(new double[] {1, 2}, new double[] {3, 4}, 1, MPI.DOUBLE_COMPLEX, MPI.PROD),
        new double[] {-5, 10});
    equal(reduced(new byte[] {-1}, new byte[] {1}, 1, MPI.BYTE, MPI.MAX), new byte[] {-1});
    equal(reduced(new byte[] {-1}, new byte[] {1}, 1, MPI.BYTE, MPI.MIN), new byte[] {1});
    equal(reduced(new char[] {0xffff}, new char[] {1}, 1, MPI.CHAR, MPI.MAX), new char[] {0xffff});
  }

  static void pairsFindWhereTheExtremeIs() throws Exception {
    byte[] bytes = new byte[32];
    int value = ints(5, 9, 2)[rank()];
    Int2.Data ints = MPI.int2.getData(bytes, 1);
    ints.putValue(value);
    ints.putIndex(rank());
    WORLD.allReduce(bytes, 2, MPI.INT2, MPI.MINLOC);
    equal(List.of(ints.getValue(), ints.getIndex()), List.of(2, 2));
    ShortInt.Data shorts = MPI.shortInt.getData(bytes, 1);
    shorts.putValue((short) value);
    shorts.putIndex(rank());
    WORLD.allReduce(bytes, 2, MPI.SHORT_INT, MPI.MAXLOC);
    equal(List.of(shorts.getValue(), shorts.getIndex()), List.of((short) 9, 1));
    LongInt.Data longs = MPI.longInt.getData(bytes, 1);
    longs.putValue(value);
    longs.putIndex(rank());
    WORLD.allReduce(bytes, 2, MPI.LONG_INT, MPI.MAXLOC);
    equal(List.of(longs.getValue(), longs.getIndex()), List.of(9L, 1));
    FloatInt.Data floats = MPI.floatInt.getData(bytes, 1);
    floats.putValue(value);
    floats.putIndex(rank());
    WORLD.allReduce(bytes, 2, MPI.FLOAT_INT, MPI.MAXLOC);
    equal(List.of(floats.getValue(), floats.getIndex()), List.of(9f, 1));
    DoubleInt.Data doubles = MPI.doubleInt.getData(bytes, 1);
    doubles.putValue(value);
    doubles.putIndex(rank());
    WORLD.allReduce(bytes, 2, MPI.DOUBLE_INT, MPI.MINLOC);
    equal(List.of(doubles.getValue(), doubles.getIndex()), List.of(2.0, 2));
  }

  private static Object reduced(Object in, Object inOut, int count, Datatype type, Op op)
      throws MPIException {
    Comm.reduceLocal(in, inOut, count, type, op);
    return inOut;
  }
}
