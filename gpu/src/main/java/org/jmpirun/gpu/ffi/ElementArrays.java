package org.jmpirun.gpu.ffi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.MemorySegment;

/** Moves a segment's elements to and from arrays. Integers of any width become longs. */
public final class ElementArrays {
  private ElementArrays() {}

  public static void load(MemorySegment from, int elementBytes, long[] to, int count) {
    switch (elementBytes) {
      case Byte.BYTES -> {
        for (int i = 0; i < count; i++) {
          to[i] = from.getAtIndex(JAVA_BYTE, i);
        }
      }
      case Integer.BYTES -> {
        for (int i = 0; i < count; i++) {
          to[i] = from.getAtIndex(JAVA_INT, i);
        }
      }
      default -> MemorySegment.copy(from, JAVA_LONG, 0, to, 0, count);
    }
  }

  public static void store(long[] from, int elementBytes, MemorySegment to, int count) {
    switch (elementBytes) {
      case Byte.BYTES -> {
        for (int i = 0; i < count; i++) {
          to.setAtIndex(JAVA_BYTE, i, (byte) from[i]);
        }
      }
      case Integer.BYTES -> {
        for (int i = 0; i < count; i++) {
          to.setAtIndex(JAVA_INT, i, (int) from[i]);
        }
      }
      default -> MemorySegment.copy(from, 0, to, JAVA_LONG, 0, count);
    }
  }

  public static void load(MemorySegment from, short[] to, int count) {
    MemorySegment.copy(from, JAVA_SHORT, 0, to, 0, count);
  }

  public static void store(short[] from, MemorySegment to, int count) {
    MemorySegment.copy(from, 0, to, JAVA_SHORT, 0, count);
  }

  public static void load(MemorySegment from, float[] to, int count) {
    MemorySegment.copy(from, JAVA_FLOAT, 0, to, 0, count);
  }

  public static void store(float[] from, MemorySegment to, int count) {
    MemorySegment.copy(from, 0, to, JAVA_FLOAT, 0, count);
  }

  public static void load(MemorySegment from, double[] to, int count) {
    MemorySegment.copy(from, JAVA_DOUBLE, 0, to, 0, count);
  }

  public static void store(double[] from, MemorySegment to, int count) {
    MemorySegment.copy(from, 0, to, JAVA_DOUBLE, 0, count);
  }
}
