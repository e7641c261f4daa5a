package org.jmpirun.launcher.options;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.job.console.StdinTarget;
import org.jmpirun.tuning.safety.Assumption;

/**
 * Turns the text of a setting into an option's value.
 *
 * @param <T> the type of the value
 */
@FunctionalInterface
public interface ValueType<T> {
  ValueType<String> TEXT = Setting::text;
  ValueType<Boolean> SWITCH = ValueType::onOrOff;
  ValueType<Boolean> IS_DESCENDING = ValueType::isDescending;
  ValueType<Integer> COUNT = between(1, Integer.MAX_VALUE);
  ValueType<Integer> LEVEL = ValueType::level;
  ValueType<Duration> TIME = ValueType::time;
  ValueType<Path> PATH = ValueType::path;
  ValueType<VariableAssignment> VARIABLE = ValueType::variable;
  ValueType<VariableAssignment> MCA_PARAMETER = ValueType::mcaParameter;
  ValueType<Set<Assumption>> ASSUMPTIONS =
      setting -> Assumption.parse(List.of(setting.text()), setting.origin().toString());
  ValueType<StdinTarget> RANK_OR_ALL = ValueType::stdinTarget;

  /**
   * Reads the value.
   *
   * @throws Refusal that names the setting's origin, if the text is no such value
   */
  T read(Setting setting);

  static ValueType<Integer> between(int least, int most) {
    return setting -> {
      long number = NumberUtils.toLong(setting.text().strip(), Long.MIN_VALUE);
      if (number < least || number > most) {
        throw setting.refusal(
            most == Integer.MAX_VALUE
                ? "a whole number of at least " + least
                : "a number from " + least + " to " + most);
      }
      return (int) number;
    };
  }

  /** Values with commas between them. */
  static <T> ValueType<List<T>> listOf(ValueType<T> item) {
    return list ->
        Stream.of(list.text().split(","))
            .map(text -> new Setting(list.option(), text.strip(), list.origin(), list.scope()))
            .map(item::read)
            .toList();
  }

  private static boolean onOrOff(Setting setting) {
    return switch (setting.text().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "enabled", "1" -> true;
      case "false", "f", "no", "n", "off", "disabled", "0" -> false;
      default -> throw setting.refusal("true or false");
    };
  }

  private static boolean isDescending(Setting setting) {
    return switch (setting.text().toLowerCase(Locale.ROOT)) {
      case "descending" -> true;
      case "ascending" -> false;
      default -> throw setting.refusal("ascending or descending");
    };
  }

  /** Intel's forms, such as {@code +4} and {@code 5,host}, ask for prefixes that we don't vary. */
  private static int level(Setting setting) {
    try {
      return Math.abs(Integer.parseInt(setting.text().split(",", 2)[0].strip()));
    } catch (NumberFormatException e) {
      throw setting.refusal("a level from 0 to 10");
    }
  }

  /** Seconds, or a number with a unit. */
  private static Duration time(Setting setting) {
    Map<String, Integer> millis =
        Map.of("ms", 1, "", 1000, "s", 1000, "m", 60_000, "h", 3_600_000, "d", 86_400_000);
    Matcher time =
        Pattern.compile("([0-9]{1,9}(?:\\.[0-9]+)?) *(ms|s|m|h|d|)")
            .matcher(setting.text().strip().toLowerCase(Locale.ROOT));
    double total =
        time.matches()
            ? Double.parseDouble(time.group(1)) * millis.getOrDefault(time.group(2), 0)
            : 0;
    if (total < 1) {
      throw setting.refusal("a time such as 90, 30s, 5m or 2h");
    }
    // Ten years are as good as for ever, and still fit in a count of nanoseconds.
    return Duration.ofMillis(Math.min((long) total, Duration.ofDays(3650).toMillis()));
  }

  private static Path path(Setting setting) {
    try {
      return Path.of(setting.text());
    } catch (InvalidPathException e) {
      throw setting.refusal("a file name in UTF-8, such as that of a link to the file");
    }
  }

  private static VariableAssignment variable(Setting setting) {
    String[] pair = setting.text().split("=", 2);
    if (pair[0].isEmpty()) {
      throw setting.refusal("NAME or NAME=VALUE");
    }
    return new VariableAssignment(
        pair[0], pair.length == 2 ? Optional.of(pair[1]) : Optional.empty());
  }

  private static VariableAssignment mcaParameter(Setting setting) {
    String[] pair = setting.text().split("[ \t]*[= \t][ \t]*", 2);
    if (pair.length < 2 || pair[0].isEmpty()) {
      throw setting.refusal("a parameter and its value");
    }
    return new VariableAssignment("OMPI_MCA_" + pair[0], Optional.of(pair[1]));
  }

  private static StdinTarget stdinTarget(Setting setting) {
    String text = setting.text().toLowerCase(Locale.ROOT);
    if (text.matches("[0-9]{1,9}")) {
      return StdinTarget.rank(Integer.parseInt(text));
    }
    return switch (text) {
      case "all" -> StdinTarget.ALL;
      case "none" -> StdinTarget.NONE;
      default -> throw setting.refusal("a rank, all or none");
    };
  }
}
