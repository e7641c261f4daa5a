package org.jmpirun.launcher.profile;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.jmpirun.base.Ranges;

/** Writes a profile's figures for people to read. */
public final class Figures {
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");
  private static final int LONGEST_RANK_LIST = 24;

  private Figures() {}

  public static String percent(double share) {
    double percent = 100 * share;
    return String.format(Locale.ROOT, percent > 0 && percent < 0.95 ? "%.1f%%" : "%.0f%%", percent);
  }

  public static String bytes(long bytes) {
    int unit = bytes == 0 ? 0 : (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    return rounded((double) bytes / (1L << (10 * unit))) + " " + UNITS.get(unit);
  }

  static String seconds(double seconds) {
    if (seconds >= 1 || seconds == 0) {
      return rounded(seconds) + " s";
    }
    return seconds >= 1e-3 ? rounded(seconds * 1e3) + " ms" : rounded(seconds * 1e6) + " us";
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as "rank 7", "ranks 0-3,8" or, where a list would be long, "512 ranks". */
  static String ranks(List<Integer> ranks) {
    String list = Ranges.format(ranks);
    if (list.length() > LONGEST_RANK_LIST) {
      return count(ranks.size()) + " ranks";
    }
    return (ranks.size() == 1 ? "rank " : "ranks ") + list;
  }

  /** 0 where the whole is. */
  static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
  }

  /** Three digits, or all of those before the point. */
  private static String rounded(double value) {
    return value >= 1000
        ? String.valueOf(Math.round(value))
        : new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
