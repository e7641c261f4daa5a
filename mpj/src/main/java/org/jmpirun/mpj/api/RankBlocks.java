package org.jmpirun.mpj.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One slice of an array for each rank of a collective. */
final class RankBlocks {
  final BaseType base;
  final List<ArraySlice> slices;

  /** Each block's length and place in the compact array, in elements. */
  final int[] counts;

  final int[] displacements;

  private final int total;

  /** The displacements count extents of the type. */
  RankBlocks(
      @Nullable Object buffer,
      int offset,
      int[] itemCounts,
      int[] itemDisplacements,
      Datatype type,
      int ranks) {
    Datatype.requireEntries("counts", itemCounts.length, ranks);
    Datatype.requireEntries("displacements", itemDisplacements.length, ranks);
    base = type.map.base;
    slices = new ArrayList<>(ranks);
    counts = new int[ranks];
    displacements = new int[ranks];
    IntFunction<ArraySlice> block =
        i ->
            ArraySlice.of(
                buffer,
                offset + (long) itemDisplacements[i] * type.map.extent(),
                itemCounts[i],
                type);
    if (buffer instanceof mpjbuf.Buffer) {
      // It gets a new array as it grows, so it must have its full size before any slice is kept.
      var _ = IntStream.range(0, ranks).mapToObj(block).toList();
    }
    int elements = 0;
    for (int i = 0; i < ranks; i++) {
      slices.add(block.apply(i));
      counts[i] = slices.get(i).elements();
      displacements[i] = elements;
      elements = Math.addExact(elements, counts[i]);
    }
    total = elements;
  }

  /** Equal blocks, one after the other. */
  static RankBlocks equal(
      @Nullable Object buffer, int offset, int count, Datatype type, int ranks) {
    int[] counts = new int[ranks];
    Arrays.fill(counts, count);
    return new RankBlocks(
        buffer,
        offset,
        counts,
        IntStream.range(0, ranks).map(i -> Math.multiplyExact(i, count)).toArray(),
        type,
        ranks);
  }

  Object input() {
    Object compact = output();
    for (int i = 0; i < counts.length; i++) {
      slices.get(i).copyTo(compact, displacements[i]);
    }
    return compact;
  }

  Object output() {
    return base.newArray(total);
  }

  void store(Object compact) {
    for (int i = 0; i < counts.length; i++) {
      slices.get(i).store(compact, displacements[i], counts[i]);
    }
  }

  List<Object[]> objects() {
    return slices.stream().map(slice -> (Object[]) slice.copy()).toList();
  }

  void storeObjects(List<Object[]> blocks) {
    for (int i = 0; i < counts.length; i++) {
      slices.get(i).storeObjects(blocks.get(i));
    }
  }
}
