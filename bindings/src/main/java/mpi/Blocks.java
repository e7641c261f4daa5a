package mpi;

import mpi.ffi.Constant;
import org.jspecify.annotations.Nullable;

/** The counts and displacements that give each peer of a collective its own block of a buffer. */
final class Blocks {
  private final int[] counts;
  private final int[] displacements;
  private final int number;

  Blocks(int @Nullable [] counts, int @Nullable [] displacements, int number) throws MPIException {
    if (counts == null || displacements == null) {
      throw Errors.of(Constant.ERR_ARG, "this rank must give counts and displacements");
    }
    total(counts, number);
    Errors.requireLength("the array of displacements", displacements.length, number);
    this.counts = counts;
    this.displacements = displacements;
    this.number = number;
  }

  /** Blocks of one length, one after another. */
  static Blocks even(int count, int number) throws MPIException {
    int[] counts = new int[number];
    int[] displacements = new int[number];
    for (int i = 0; i < number; i++) {
      counts[i] = count;
      displacements[i] = Math.multiplyExact(i, count);
    }
    return new Blocks(counts, displacements, number);
  }

  /** Checks the first counts of an array, and adds them up. */
  static long total(int[] counts, int number) throws MPIException {
    Errors.requireLength("the array of counts", counts.length, number);
    long total = 0;
    for (int i = 0; i < number; i++) {
      total += Errors.requireCount(counts[i]);
    }
    return total;
  }

  /** The same blocks, listed in the order of these indices. */
  Blocks inOrder(int[] order) throws MPIException {
    int[] orderedCounts = new int[number];
    int[] orderedDisplacements = new int[number];
    for (int i = 0; i < number; i++) {
      orderedCounts[i] = counts[order[i]];
      orderedDisplacements[i] = displacements[order[i]];
    }
    return new Blocks(orderedCounts, orderedDisplacements, number);
  }

  long total() throws MPIException {
    return total(counts, number);
  }

  /** Where the blocks lie in a packed copy, counted in its elements. */
  Blocks packed(Datatype type) throws MPIException {
    int[] packedCounts = new int[number];
    int[] packedDisplacements = new int[number];
    for (int i = 0, next = 0; i < number; next += packedCounts[i++]) {
      packedCounts[i] = (int) type.packedCount(counts[i]);
      packedDisplacements[i] = next;
    }
    return new Blocks(packedCounts, packedDisplacements, number);
  }

  int number() {
    return number;
  }

  int[] counts() {
    return counts;
  }

  int[] displacements() {
    return displacements;
  }

  int count(int block) {
    return counts[block];
  }

  /** Where a block starts, in bytes. */
  long offset(int block, Layout item) {
    return Math.multiplyExact(item.extent(), displacements[block]);
  }
}
