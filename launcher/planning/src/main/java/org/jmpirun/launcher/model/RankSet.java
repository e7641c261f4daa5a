package org.jmpirun.launcher.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;

/** Some of a world's ranks, whatever its size. */
public record RankSet(List<Run> runs) {
  public static final RankSet ALL = new RankSet(List.of(new Run(0, Integer.MAX_VALUE)));
  public static final RankSet NONE = new RankSet(List.of());

  /** Consecutive ranks. */
  public record Run(int first, int last) {}

  public static RankSet rank(int rank) {
    return new RankSet(List.of(new Run(rank, rank)));
  }

  /** Reads {@code all}, {@code none} or a list such as {@code 1,4-6}. Empty for any other text. */
  public static Optional<RankSet> parse(String text) {
    String list = text.strip().toLowerCase(Locale.ROOT);
    if (list.equals("all") || list.equals("none")) {
      return Optional.of(list.equals("all") ? ALL : NONE);
    }
    List<Run> runs = new ArrayList<>();
    for (String range : list.split(",", -1)) {
      String[] ends = range.split("-", 2);
      Run run =
          new Run(
              NumberUtils.toInt(ends[0].strip(), -1),
              NumberUtils.toInt(ends[ends.length - 1].strip(), -1));
      if (run.first < 0 || run.last < run.first) {
        return Optional.empty();
      }
      runs.add(run);
    }
    return Optional.of(new RankSet(List.copyOf(runs)));
  }

  public boolean includes(int rank) {
    for (Run run : runs) {
      if (rank >= run.first && rank <= run.last) {
        return true;
      }
    }
    return false;
  }

  public boolean isSingle() {
    return runs.size() == 1 && runs.getFirst().first == runs.getFirst().last;
  }

  /** Whether one of its runs lies wholly outside a world of this size. */
  public boolean exceeds(int size) {
    return runs.stream().anyMatch(run -> run.first >= size);
  }
}
