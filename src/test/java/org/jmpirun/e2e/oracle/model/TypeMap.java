package org.jmpirun.e2e.oracle.model;

import java.nio.ByteBuffer;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/**
 * A datatype as the MPI standard defines it, worked out with no help from the bindings or the
 * library. All distances are in bytes.
 *
 * @param offsets where each element of one item lies, in message order
 */
public record TypeMap(Element element, int[] offsets, int lb, int extent) {
  public static TypeMap of(Element element) {
    return new TypeMap(element, new int[] {0}, 0, element.extent());
  }

  /** Blocks of items of this type. Every constructor but {@code resized} is a case of this. */
  public TypeMap blocks(int[] lengths, int[] displacements) {
    IntStream.Builder placed = IntStream.builder();
    IntSummaryStatistics starts = new IntSummaryStatistics();
    for (int block = 0; block < lengths.length; block++) {
      for (int item = 0; item < lengths[block]; item++) {
        int start = displacements[block] + item * extent;
        starts.accept(start);
        for (int offset : offsets) {
          placed.add(start + offset);
        }
      }
    }
    int[] all = placed.build().toArray();
    return starts.getCount() == 0
        ? new TypeMap(element, all, 0, 0)
        : new TypeMap(
            element, all, starts.getMin() + lb, starts.getMax() - starts.getMin() + extent);
  }

  public TypeMap resized(int newLb, int newExtent) {
    return new TypeMap(element, offsets, newLb, newExtent);
  }

  /** Where an element of a message lies, from the start of its first item. */
  public int position(int index) {
    return index / offsets.length * extent + offsets[index % offsets.length];
  }

  /** The offset after the last byte of data in so many items. */
  public int end(int items) {
    if (items == 0 || offsets.length == 0) {
      return 0;
    }
    int last = element.fields() - 1;
    int lastElement = (items - 1) * extent + IntStream.of(offsets).max().orElseThrow();
    return lastElement + element.offset(last) + element.field(last).bytes();
  }

  /** Stores a message, beginning with the type's element number {@code first}. */
  public void write(ByteBuffer memory, int start, int first, long[] values) {
    int fields = element.fields();
    for (int i = 0; i < values.length / fields; i++) {
      int at = start + position(first + i);
      for (int field = 0; field < fields; field++) {
        element.field(field).write(memory, at + element.offset(field), values[i * fields + field]);
      }
    }
  }

  public long[] read(ByteBuffer memory, int start, int elements) {
    int fields = element.fields();
    long[] values = new long[elements * fields];
    for (int i = 0; i < elements; i++) {
      int at = start + position(i);
      for (int field = 0; field < fields; field++) {
        values[i * fields + field] = element.field(field).read(memory, at + element.offset(field));
      }
    }
    return values;
  }
}
