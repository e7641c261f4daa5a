package org.jmpirun.ranktools.collectives;

import java.nio.IntBuffer;
import java.util.function.IntUnaryOperator;

/** Goes through buffers in pieces. One int at a time, checking took a third of a timer's job. */
final class Ints {
  static final int PIECE = 4096;

  private Ints() {}

  static void fill(IntBuffer buffer, int count, IntUnaryOperator valueAt) {
    int[] piece = new int[Math.min(count, PIECE)];
    for (int start = 0; start < count; start += PIECE) {
      int length = Math.min(PIECE, count - start);
      for (int i = 0; i < length; i++) {
        piece[i] = valueAt.applyAsInt(start + i);
      }
      buffer.put(start, piece, 0, length);
    }
  }

  static boolean holds(IntBuffer buffer, int count, IntUnaryOperator valueAt) {
    int[] piece = new int[Math.min(count, PIECE)];
    for (int start = 0; start < count; start += PIECE) {
      int length = Math.min(PIECE, count - start);
      buffer.get(start, piece, 0, length);
      for (int i = 0; i < length; i++) {
        if (piece[i] != valueAt.applyAsInt(start + i)) {
          return false;
        }
      }
    }
    return true;
  }
}
