package org.jmpirun.tuning.file;

import java.util.Optional;
import java.util.OptionalLong;

/** Whole numbers from {@code first} to {@code last}, both included. */
public record Range(long first, long last) {
  public static final long ENDLESS = Long.MAX_VALUE;
  public static final Range ANY = new Range(0, ENDLESS);

  /** Reads {@code *}, {@code 8}, {@code 0-16K} or {@code 16K-}. */
  static Optional<Range> parse(String text) {
    if (text.equals("*")) {
      return Optional.of(ANY);
    }
    String[] ends = text.split("-", 2);
    String end = ends[ends.length - 1];
    OptionalLong first = Sizes.parse(ends[0]);
    OptionalLong last =
        end.isEmpty() || end.equals("*") ? OptionalLong.of(ENDLESS) : Sizes.parse(end);
    return first.isPresent() && last.isPresent() && first.getAsLong() <= last.getAsLong()
        ? Optional.of(new Range(first.getAsLong(), last.getAsLong()))
        : Optional.empty();
  }

  /** The numbers that are nearer to this one than to half or twice it. */
  public static Range near(int number) {
    double step = Math.sqrt(2);
    return new Range((long) Math.ceil(number / step), (long) (number * step));
  }

  /** The numbers in both, if there are any. */
  public Optional<Range> overlap(Range other) {
    Range both = new Range(Math.max(first, other.first), Math.min(last, other.last));
    return both.first <= both.last ? Optional.of(both) : Optional.empty();
  }

  public boolean contains(long number) {
    return first <= number && number <= last;
  }

  public boolean contains(Range other) {
    return first <= other.first && other.last <= last;
  }

  @Override
  public String toString() {
    if (equals(ANY)) {
      return "*";
    }
    return Sizes.format(first)
        + (first == last ? "" : "-" + (last == ENDLESS ? "" : Sizes.format(last)));
  }

  // Written out, since linking the generated pair would slow every launch.
  @Override
  public boolean equals(Object other) {
    return other instanceof Range that && first == that.first && last == that.last;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(31 * first + last);
  }
}
