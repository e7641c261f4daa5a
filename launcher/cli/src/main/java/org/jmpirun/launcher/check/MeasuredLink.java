package org.jmpirun.launcher.check;

import java.util.List;
import java.util.Locale;

/** One direction between two hosts as measured, under the names that {@code --json} prints. */
record MeasuredLink(String from, String to, double latencyMicroseconds, double megabitsPerSecond) {
  /** Reads what {@link org.jmpirun.ranktools.links.LinkTimer} printed. */
  static MeasuredLink parse(String line, List<String> hostOfRank) {
    String[] words = line.split(" ", -1);
    return new MeasuredLink(
        hostOfRank.get(Integer.parseInt(words[0])),
        hostOfRank.get(Integer.parseInt(words[1])),
        Double.parseDouble(words[2]),
        Double.parseDouble(words[3]));
  }

  /** Such as {@code 1.4 us, 93.1 Gbit/s}. */
  String figures() {
    return String.format(Locale.ROOT, "%.1f us, ", latencyMicroseconds) + rate(megabitsPerSecond);
  }

  static String rate(double megabits) {
    return megabits < 1000
        ? String.format(Locale.ROOT, "%.1f Mbit/s", megabits)
        : String.format(Locale.ROOT, "%.1f Gbit/s", megabits / 1000);
  }
}
