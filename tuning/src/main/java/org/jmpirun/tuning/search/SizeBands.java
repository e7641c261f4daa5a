package org.jmpirun.tuning.search;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.tuning.file.Range;

/** The message sizes that rules are found for. Libraries change their ways at powers of two. */
final class SizeBands {
  static final List<Range> ALL = upTo(1 << 20);

  /** For a program's own calls, which may have any size. */
  static final List<Range> WIDE = wide();

  /** Transport settings also reach sizes that no rule covers. */
  private static final int BEYOND = 2 << 20;

  private SizeBands() {}

  /** Of the last band, if that is endless, the middle of its first octave. */
  static List<Integer> middles(List<Range> bands) {
    return bands.stream()
        .map(band -> band.last() == Range.ENDLESS ? 2 * band.first() : band.last() + 1)
        .map(end -> (int) (end / 4 * 3))
        .toList();
  }

  /** A size in the same wide band that the timer, which sends ints, runs in good time. */
  static int timeable(int bytes) {
    int whole = bytes / Integer.BYTES * Integer.BYTES;
    return bytes == 0 ? 0 : Math.clamp(whole, Integer.BYTES, middles(WIDE).getLast());
  }

  static List<Integer> ends() {
    List<Integer> sizes = new ArrayList<>(List.of(BEYOND));
    for (Range band : ALL) {
      sizes.add((int) Math.max(Integer.BYTES, band.first()));
      sizes.add((int) (band.last() + 1) / 16 * 15);
    }
    return sizes;
  }

  /** The band that holds a size; the last one for any larger size. */
  static Range among(List<Range> bands, int bytes) {
    return bands.stream().filter(band -> band.contains(bytes)).findFirst().orElse(bands.getLast());
  }

  private static List<Range> upTo(long end) {
    List<Range> bands = new ArrayList<>(List.of(new Range(0, 127), new Range(128, 511)));
    for (long first = 512; first < end; first *= 2) {
      bands.add(new Range(first, 2 * first - 1));
    }
    return List.copyOf(bands);
  }

  private static List<Range> wide() {
    List<Range> bands = new ArrayList<>(upTo(4 << 20));
    bands.add(new Range(bands.getLast().last() + 1, Range.ENDLESS));
    return List.copyOf(bands);
  }
}
