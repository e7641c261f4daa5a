package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jmpirun.gpu.ffi.ElementArrays;

/**
 * Combines inputs on the processor, in rank order, with the same bits as {@code combine.cl} gives.
 * It works on blocks in arrays, because those are the loops that the JIT compiler vectorizes.
 */
abstract sealed class HostReduction {
  private static final int BLOCK = 1024;

  /** The inputs have one size; the result goes to the start of the output. */
  static void reduce(
      DataType type, Reduction reduction, List<MemorySegment> inputs, MemorySegment output) {
    long elements = inputs.getFirst().byteSize() / type.bytes();
    HostReduction total =
        switch (type) {
          case INT8, INT32, INT64 -> new OfLongs(type);
          case FLOAT16, BFLOAT16, FLOAT32 -> new OfFloats(type);
          case FLOAT64 -> new OfDoubles();
        };
    for (long first = 0; first < elements; first += BLOCK) {
      int count = (int) Math.min(BLOCK, elements - first);
      long offset = first * type.bytes();
      total.load(inputs.getFirst().asSlice(offset), count);
      for (int rank = 1; rank < inputs.size(); rank++) {
        total.combine(inputs.get(rank).asSlice(offset), reduction, count);
      }
      total.store(
          output.asSlice(offset), reduction == Reduction.AVERAGE ? inputs.size() : 1, count);
    }
  }

  abstract void load(MemorySegment input, int count);

  abstract void combine(MemorySegment input, Reduction reduction, int count);

  abstract void store(MemorySegment output, int divisor, int count);

  /** Sums are what programs wait for, so each type has a loop of its own for them. */
  private static boolean adds(Reduction reduction) {
    return reduction == Reduction.SUM || reduction == Reduction.AVERAGE;
  }

  /** Serves floats too: a double holds the product of two exactly, so it is rounded only once. */
  private static double productOrExtreme(Reduction reduction, double total, double next) {
    if (reduction == Reduction.PRODUCT) {
      return total * next;
    }
    boolean beyond = reduction == Reduction.MIN ? next < total : next > total;
    return beyond || Double.isNaN(total) ? next : total;
  }

  private static final class OfLongs extends HostReduction {
    private final long[] total = new long[BLOCK];
    private final long[] next = new long[BLOCK];
    private final DataType type;

    OfLongs(DataType type) {
      this.type = type;
    }

    @Override
    void load(MemorySegment input, int count) {
      ElementArrays.load(input, type.bytes(), total, count);
    }

    @Override
    void combine(MemorySegment input, Reduction reduction, int count) {
      ElementArrays.load(input, type.bytes(), next, count);
      if (adds(reduction)) {
        for (int i = 0; i < count; i++) {
          total[i] += next[i];
        }
        return;
      }
      for (int i = 0; i < count; i++) {
        total[i] =
            switch (reduction) {
              case MIN -> Math.min(total[i], next[i]);
              case MAX -> Math.max(total[i], next[i]);
              default -> total[i] * next[i];
            };
      }
    }

    @Override
    void store(MemorySegment output, int divisor, int count) {
      int spareBits = Long.SIZE - Byte.SIZE * type.bytes();
      for (int i = 0; divisor > 1 && i < count; i++) {
        long wrapped = (total[i] << spareBits) >> spareBits;
        total[i] = wrapped / divisor;
      }
      ElementArrays.store(total, type.bytes(), output, count);
    }
  }

  /** The 16-bit types are rounded once, at the end. */
  private static final class OfFloats extends HostReduction {
    private final float[] total = new float[BLOCK];
    private final float[] next = new float[BLOCK];
    private final short[] bits = new short[BLOCK];
    private final DataType type;

    OfFloats(DataType type) {
      this.type = type;
    }

    @Override
    void load(MemorySegment input, int count) {
      widen(input, total, count);
    }

    @Override
    void combine(MemorySegment input, Reduction reduction, int count) {
      widen(input, next, count);
      if (adds(reduction)) {
        for (int i = 0; i < count; i++) {
          total[i] += next[i];
        }
        return;
      }
      for (int i = 0; i < count; i++) {
        total[i] = (float) productOrExtreme(reduction, total[i], next[i]);
      }
    }

    @Override
    void store(MemorySegment output, int divisor, int count) {
      for (int i = 0; divisor > 1 && i < count; i++) {
        total[i] /= divisor;
      }
      if (type == DataType.FLOAT32) {
        ElementArrays.store(total, output, count);
        return;
      }
      boolean half = type == DataType.FLOAT16;
      for (int i = 0; i < count; i++) {
        bits[i] = half ? Float.floatToFloat16(total[i]) : BFloat16.fromFloat(total[i]);
      }
      ElementArrays.store(bits, output, count);
    }

    private void widen(MemorySegment input, float[] values, int count) {
      if (type == DataType.FLOAT32) {
        ElementArrays.load(input, values, count);
        return;
      }
      ElementArrays.load(input, bits, count);
      boolean half = type == DataType.FLOAT16;
      for (int i = 0; i < count; i++) {
        values[i] = half ? Float.float16ToFloat(bits[i]) : BFloat16.toFloat(bits[i]);
      }
    }
  }

  private static final class OfDoubles extends HostReduction {
    private final double[] total = new double[BLOCK];
    private final double[] next = new double[BLOCK];

    @Override
    void load(MemorySegment input, int count) {
      ElementArrays.load(input, total, count);
    }

    @Override
    void combine(MemorySegment input, Reduction reduction, int count) {
      ElementArrays.load(input, next, count);
      if (adds(reduction)) {
        for (int i = 0; i < count; i++) {
          total[i] += next[i];
        }
        return;
      }
      for (int i = 0; i < count; i++) {
        total[i] = productOrExtreme(reduction, total[i], next[i]);
      }
    }

    @Override
    void store(MemorySegment output, int divisor, int count) {
      for (int i = 0; divisor > 1 && i < count; i++) {
        total[i] /= divisor;
      }
      ElementArrays.store(total, output, count);
    }
  }
}
