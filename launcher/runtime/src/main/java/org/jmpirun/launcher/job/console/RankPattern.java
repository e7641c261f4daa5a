package org.jmpirun.launcher.job.console;

import java.util.Locale;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.AgentEvent.Stream;

/**
 * A label or a file name with a rank's facts in it: {@code %r} is the rank, {@code %R} the rank
 * padded with zeros, {@code %g} the world from 0, {@code %G} the world from 1, {@code %h} the host,
 * {@code %p} its number, {@code %s} the stream and {@code %%} a percent sign.
 */
record RankPattern(String text, RankLocations locations) {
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
        int digits = String.valueOf(locations.size(rank.world())).length();
        yield worldPrefix(rank) + "0".repeat(digits - number.length()) + number;
      }
      case 'g' -> String.valueOf(rank.world());
      case 'G' -> String.valueOf(rank.world() + 1);
      case 'h' -> locations.hostName(rank);
      case 'p' -> String.valueOf(locations.hostOf(rank));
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
