package org.jmpirun.e2e.oracle.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Finds an order of atomic accesses in which each fetches what those before it left. MPI promises
 * one for each element by itself.
 */
public record SerialOrder(Element element, Operation operation, List<Access> accesses) {
  /**
   * One rank's call.
   *
   * @param guess the value without which a compare-and-swap changes nothing; null in other calls
   */
  public record Access(long[] operand, long[] guess, long[] fetched) {}

  /** Turns the target's first values into its last, or describes an element that has no order. */
  public Optional<String> advance(long[] values) {
    for (int at = 0; at < values.length; at += element.fields()) {
      long[] last = search(slice(values, at), at, 0);
      if (last == null) {
        int index = at;
        return Optional.of(
            "no order of the calls explains element %d: it began as %s, and the ranks fetched %s"
                .formatted(
                    at / element.fields(),
                    Arrays.toString(slice(values, at)),
                    accesses.stream().map(a -> Arrays.toString(slice(a.fetched, index))).toList()));
      }
      System.arraycopy(last, 0, values, at, last.length);
    }
    return Optional.empty();
  }

  /** The value after the accesses that are not yet in the bit set, or null if none fits next. */
  private long[] search(long[] value, int at, int done) {
    if (Integer.bitCount(done) == accesses.size()) {
      return value;
    }
    for (int i = 0; i < accesses.size(); i++) {
      Access access = accesses.get(i);
      if ((done >> i & 1) == 0 && Arrays.equals(value, slice(access.fetched, at))) {
        boolean acts = access.guess == null || Arrays.equals(value, access.guess);
        long[] next = acts ? operation.apply(element, value, slice(access.operand, at)) : value;
        long[] last = search(next, at, done | 1 << i);
        if (last != null) {
          return last;
        }
      }
    }
    return null;
  }

  private long[] slice(long[] values, int at) {
    return Arrays.copyOfRange(values, at, at + element.fields());
  }
}
