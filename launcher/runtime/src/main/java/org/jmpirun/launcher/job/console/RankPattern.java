package org.jmpirun.launcher.job.console;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.AgentEvent.Stream;

/**
 * A label or a file name with a rank's facts in it: {@code %r} is the rank, {@code %R} the rank
 * padded with zeros, {@code %g} the world from 0, {@code %G} the world from 1, {@code %h} the host,
 * {@code %p} its number, {@code %P} the rank's process id, {@code %s} the stream, {@code %t} the
 * seconds since the start, {@code %T} and {@code %D} the date and time, and {@code %%} a percent
 * sign.
 */
record RankPattern(String text, RankLocations locations, long startNanos) {
  /** Apart, since few jobs need the time zones that these load. */
  private static final class Stamps {
    static final DateTimeFormatter CTIME =
        DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss yyyy", Locale.US);
    static final DateTimeFormatter NUMERIC =
        DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.US);

    static String now(DateTimeFormatter format) {
      return LocalDateTime.now(ZoneId.systemDefault()).format(format);
    }
  }

  RankPattern(String text, RankLocations locations) {
    this(text, locations, System.nanoTime());
  }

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
      case 'P' -> locations.pidOf(rank).map(String::valueOf).orElse("?");
      case 't' -> String.valueOf(Duration.ofNanos(System.nanoTime() - startNanos).toSeconds());
      case 'T' -> Stamps.now(Stamps.CTIME);
      case 'D' -> Stamps.now(Stamps.NUMERIC);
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
