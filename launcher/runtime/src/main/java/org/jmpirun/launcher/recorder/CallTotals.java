package org.jmpirun.launcher.recorder;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All calls of one MPI function.
 *
 * @param sizes in ascending order, without the empty classes
 */
public record CallTotals(long count, long bytes, double seconds, List<SizeClass> sizes) {
  public static final CallTotals NONE = new CallTotals(0, 0, 0, List.of());

  /**
   * The messages from {@code fromBytes}, which is 0 or a power of two, to under twice that.
   *
   * @param seconds includes the waits that completed them
   */
  public record SizeClass(long fromBytes, long count, long bytes, double seconds) {
    SizeClass plus(SizeClass other) {
      return new SizeClass(
          fromBytes, count + other.count, bytes + other.bytes, seconds + other.seconds);
    }
  }

  public CallTotals plus(CallTotals other) {
    Map<Long, SizeClass> merged = new TreeMap<>();
    Stream.concat(sizes.stream(), other.sizes.stream())
        .forEach(size -> merged.merge(size.fromBytes(), size, SizeClass::plus));
    return new CallTotals(
        count + other.count,
        bytes + other.bytes,
        seconds + other.seconds,
        List.copyOf(merged.values()));
  }
}
