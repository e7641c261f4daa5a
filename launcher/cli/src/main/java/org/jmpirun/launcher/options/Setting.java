package org.jmpirun.launcher.options;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;

/**
 * One value given to an option.
 *
 * @param value "true" for a flag; for {@code --mca}, {@code KEY=VALUE}
 * @param source the flag, variable or line of a file that gave it
 */
public record Setting(Option option, String value, String source) {
  /** Ten years are as good as for ever, and still fit in a count of nanoseconds. */
  private static final double LONGEST_TIME_MILLIS = 10 * 365 * 86_400e3;

  public int asCount() {
    try {
      int count = Integer.parseInt(value.strip());
      if (count > 0) {
        return count;
      }
    } catch (NumberFormatException notANumber) {
      // Refused below, in the same words as zero.
    }
    throw refusal("a whole number of at least 1");
  }

  public boolean asSwitch() {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw refusal("true or false");
    };
  }

  /** Seconds, or a number with a unit. */
  public Duration asDuration() {
    Map<String, Integer> millis =
        Map.of("ms", 1, "", 1000, "s", 1000, "m", 60_000, "h", 3_600_000, "d", 86_400_000);
    Matcher time =
        Pattern.compile("([0-9]{1,9}(?:\\.[0-9]+)?) *(ms|s|m|h|d|)")
            .matcher(value.strip().toLowerCase(Locale.ROOT));
    double total =
        time.matches()
            ? Double.parseDouble(time.group(1)) * millis.getOrDefault(time.group(2), 0)
            : 0;
    if (total < 1) {
      throw refusal("a time such as 90, 30s, 5m or 2h");
    }
    return Duration.ofMillis((long) Math.min(total, LONGEST_TIME_MILLIS));
  }

  /** Says that the value is not what the option expects. */
  public Refusal refusal(String expected) {
    return Refusal.badInput(source + " needs " + expected + ", not \"" + value + "\".");
  }
}
