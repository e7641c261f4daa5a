package mpi;

import java.util.List;

/**
 * Which bytes a datatype covers. With it the bindings check bounds, and copy an array without
 * touching the gaps, which another thread may be using.
 *
 * @param size the bytes of data in one item
 * @param extent the distance from one item to the next
 * @param trueLb the offset of the first byte of data
 * @param trueUb the offset after the last byte of data
 * @param parts the item's pieces in message order; none if it is one number
 * @param oneRun whether an item's data lies in message order with no gaps
 */
record Layout(
    long size, long lb, long extent, long trueLb, long trueUb, List<Part> parts, boolean oneRun) {
  Layout(long size, long lb, long extent, long trueLb, long trueUb, List<Part> parts) {
    this(size, lb, extent, trueLb, trueUb, parts, adjoin(parts, trueLb));
  }

  /** Evenly spaced blocks, each of {@code count} items. */
  record Part(long offset, int blocks, long stride, int count, Layout item) {
    Part(long offset, int count, Layout item) {
      this(offset, 1, 0, count, item);
    }
  }

  /** Takes the runs of bytes that a message covers. */
  interface Runs {
    void accept(long offset, long bytes);
  }

  static Layout plain(int size, int extent) {
    return new Layout(size, 0, extent, 0, size, List.of());
  }

  /** Whether any number of items is its own packed form. */
  boolean isDense() {
    return size == 0 || (oneRun && lb == 0 && trueLb == 0 && extent == size);
  }

  /** The lowest offset that so many items touch. */
  long start(long count) {
    return trueLb + Math.min(0, Math.multiplyExact(count - 1, extent));
  }

  /** The offset after the last byte that so many items touch. */
  long end(long count) {
    return Math.addExact(trueUb, Math.max(0, Math.multiplyExact(count - 1, extent)));
  }

  /**
   * Visits the first {@code limit} bytes of {@code count} items in order, and returns how many it
   * found.
   */
  long walk(Runs runs, long offset, long count, long limit) {
    long bytes = count * size;
    if (bytes == 0 || limit == 0) {
      return 0;
    }
    if (isOneRun(count)) {
      runs.accept(offset + trueLb, Math.min(bytes, limit));
      return Math.min(bytes, limit);
    }
    if (count == 1) {
      return walkParts(runs, offset, limit);
    }
    long done = 0;
    for (long item = 0; item < count && done < limit; item++) {
      done += walk(runs, offset + item * extent, 1, limit - done);
    }
    return done;
  }

  private boolean isOneRun(long count) {
    return oneRun && (count == 1 || size == extent);
  }

  /** Whether each part is one run that starts where the one before it ends. */
  private static boolean adjoin(List<Part> parts, long start) {
    long next = start;
    for (Part part : parts) {
      long blockBytes = part.count * part.item.size;
      if (blockBytes * part.blocks == 0) {
        continue;
      }
      if (part.offset + part.item.trueLb != next
          || !part.item.isOneRun(part.count)
          || (part.blocks > 1 && part.stride != blockBytes)) {
        return false;
      }
      next += blockBytes * part.blocks;
    }
    return true;
  }

  private long walkParts(Runs runs, long offset, long limit) {
    long done = 0;
    for (int i = 0; i < parts.size() && done < limit; i++) {
      Part part = parts.get(i);
      for (int block = 0; block < part.blocks && done < limit; block++) {
        done +=
            part.item.walk(
                runs, offset + part.offset + block * part.stride, part.count, limit - done);
      }
    }
    return done;
  }
}
