package org.jmpirun.mpj.api;

import java.util.Arrays;

/**
 * Which elements of an array one item of a datatype covers, as runs of neighbours. It lives in
 * Java, since it must describe arrays of objects too.
 */
final class TypeMap {
  final BaseType base;
  final int size;
  final int lb;
  final int ub;

  /** The lowest element, and the one after the highest. Markers can't move these. */
  final int first;

  final int end;

  /** A start and a length for each run. */
  private final int[] runs;

  private final boolean lbMarked;
  private final boolean ubMarked;

  interface RunVisitor {
    /** {@code done} is the number of elements in the runs before. */
    void visit(int start, int done, int length);
  }

  private TypeMap(Builder built) {
    base = built.base;
    size = built.size;
    runs = Arrays.copyOf(built.runs, built.used);
    first = size == 0 ? 0 : built.first;
    end = size == 0 ? 0 : built.end;
    lbMarked = built.markedLb != Integer.MAX_VALUE;
    ubMarked = built.markedUb != Integer.MIN_VALUE;
    // A marker of the other kind counts as an element of no length.
    int lowest = Math.min(built.first, ubMarked ? built.markedUb : Integer.MAX_VALUE);
    int highest = Math.max(built.end, lbMarked ? built.markedLb : Integer.MIN_VALUE);
    lb = lbMarked ? built.markedLb : lowest == Integer.MAX_VALUE ? 0 : lowest;
    ub = ubMarked ? built.markedUb : highest == Integer.MIN_VALUE ? 0 : highest;
  }

  static TypeMap dense(BaseType base, int elements) {
    Builder builder = new Builder();
    builder.base = base;
    builder.addRun(0, elements);
    return builder.build();
  }

  static TypeMap marker(boolean upper) {
    Builder builder = new Builder();
    if (upper) {
      builder.markedUb = 0;
    } else {
      builder.markedLb = 0;
    }
    return builder.build();
  }

  int extent() {
    return ub - lb;
  }

  /** Whether any number of items is one run from element 0 on. */
  boolean isDense() {
    return runs.length <= 2 && first == 0 && extent() == size;
  }

  /** Visits the first so many elements of items that start at an offset. */
  void walk(int offset, int elements, RunVisitor visitor) {
    if (isDense() && elements > 0) {
      visitor.visit(offset, 0, elements);
      return;
    }
    for (int done = 0, origin = offset; done < elements; origin += extent()) {
      for (int i = 0; i < runs.length && done < elements; i += 2) {
        int length = Math.min(runs[i + 1], elements - done);
        visitor.visit(origin + runs[i], done, length);
        done += length;
      }
    }
  }

  /** Joins blocks of other types' items. */
  static final class Builder {
    private BaseType base = BaseType.NONE;
    private int[] runs = new int[2];
    private int used;
    private int size;
    private int first = Integer.MAX_VALUE;
    private int end = Integer.MIN_VALUE;
    private int markedLb = Integer.MAX_VALUE;
    private int markedUb = Integer.MIN_VALUE;

    /** Adds so many items at a displacement in elements. */
    Builder add(long displacement, int count, TypeMap item) {
      if (count < 0) {
        throw new MPIException("a datatype cannot have a block of " + count + " items");
      }
      if (base != item.base && base != BaseType.NONE && item.base != BaseType.NONE) {
        throw new MPIException(
            "a datatype describes one array, so it cannot mix MPI."
                + base
                + " and MPI."
                + item.base);
      }
      base = item.base == BaseType.NONE ? base : item.base;
      if (item.isDense() && !item.lbMarked && !item.ubMarked) {
        addRun(displacement, (long) count * item.size);
        return this;
      }
      for (int i = 0; i < count; i++) {
        long origin = displacement + (long) i * item.extent();
        for (int run = 0; run < item.runs.length; run += 2) {
          addRun(origin + item.runs[run], item.runs[run + 1]);
        }
        markedLb = item.lbMarked ? Math.min(markedLb, index(origin + item.lb)) : markedLb;
        markedUb = item.ubMarked ? Math.max(markedUb, index(origin + item.ub)) : markedUb;
      }
      return this;
    }

    TypeMap build() {
      return new TypeMap(this);
    }

    private void addRun(long start, long length) {
      if (length == 0) {
        return;
      }
      size = index(size + length);
      first = Math.min(first, index(start));
      end = Math.max(end, index(start + length));
      if (used > 0 && runs[used - 2] + runs[used - 1] == start) {
        runs[used - 1] += (int) length;
        return;
      }
      if (used == runs.length) {
        runs = Arrays.copyOf(runs, 2 * used);
      }
      runs[used++] = (int) start;
      runs[used++] = (int) length;
    }

    private static int index(long value) {
      if (value != (int) value) {
        throw new MPIException(
            "the datatype reaches " + value + " elements, more than any array has");
      }
      return (int) value;
    }
  }
}
