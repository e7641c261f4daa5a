package org.jmpirun.launcher.job;

import java.util.Locale;
import org.jmpirun.launcher.link.Event.Stream;
import org.jmpirun.launcher.wireup.RankId;

/**
 * A label or a file name with a rank's facts in it: {@code %r} is the rank, {@code %R} the rank
 * padded with zeros, {@code %g} the world from 0, {@code %G} the world from 1, {@code %h} the host,
 * {@code %p} its number, {@code %s} the stream and {@code %%} a percent sign.
 */
record RankPattern(String text, Worlds worlds) {
  String expand(RankId rank, Stream stream) {
    StringBuilder result = new StringBuilder();
    int next = 0;
    while (next < text.length()) {
      char c = text.charAt(next++);
      if (c == '%' && next < text.length()) {
        result.append(field(text.charAt(next++), rank, stream));
      } else {
        result.append(c);
      }
    }
    return result.toString();
  }

  private String field(char letter, RankId rank, Stream stream) {
    String number = String.valueOf(rank.rank());
    return switch (letter) {
      case 'r' -> worldPrefix(rank) + number;
      case 'R' -> {
        int digits = String.valueOf(worlds.size(rank.world())).length();
        yield worldPrefix(rank) + "0".repeat(digits - number.length()) + number;
      }
      case 'g' -> String.valueOf(rank.world());
      case 'G' -> String.valueOf(rank.world() + 1);
      case 'h' -> worlds.hostName(rank);
      case 'p' -> String.valueOf(worlds.hostOf(rank));
      case 's' -> stream.name().toLowerCase(Locale.ROOT);
      case '%' -> "%";
      default -> "%" + letter;
    };
  }

  /** Keeps a spawned rank apart from its namesake where the pattern does not. */
  private String worldPrefix(RankId rank) {
    return rank.world() == 0 || text.contains("%g") || text.contains("%G")
        ? ""
        : rank.world() + ":";
  }
}
