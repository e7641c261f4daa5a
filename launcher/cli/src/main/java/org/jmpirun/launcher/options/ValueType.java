package org.jmpirun.launcher.options;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.compat.Switches;
import org.jmpirun.launcher.model.RankSet;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.tuning.safety.Assumption;

/**
 * Turns the text of a setting into an option's value.
 *
 * @param <T> the type of the value
 */
@FunctionalInterface
public interface ValueType<T> {
  ValueType<String> TEXT = Setting::text;
  ValueType<Boolean> SWITCH = setting -> Switches.isOn(setting.text(), setting.origin().toString());
  ValueType<Boolean> IS_DESCENDING = ValueType::isDescending;
  ValueType<Integer> COUNT = between(1, Integer.MAX_VALUE);
  ValueType<Integer> LEVEL = ValueType::level;
  ValueType<Duration> TIME = ValueType::time;
  ValueType<Path> PATH = ValueType::path;

  /** A file that only the head opens, so that its name need not be UTF-8. */
  ValueType<Path> INPUT_FILE = setting -> RawPaths.of(setting.text());

  ValueType<VariableAssignment> VARIABLE = VariableAssignment::exported;
  ValueType<VariableAssignment> MCA_PARAMETER = VariableAssignment::mcaParameter;
  ValueType<Set<Assumption>> ASSUMPTIONS =
      setting -> Assumption.parse(List.of(setting.text()), setting.origin().toString());
  ValueType<RankSet> RANK_SET =
      setting ->
          RankSet.parse(setting.text())
              .orElseThrow(() -> setting.refusal("ranks such as 0 or 1,4-6, all or none"));
  ValueType<Signal> SIGNAL =
      setting ->
          Signal.parse(setting.text().strip())
              .orElseThrow(() -> setting.refusal("a signal such as TERM or 10"));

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

  /** Open MPI 5's days:hours:minutes:seconds, of which the first may be left out. */
  private static String inSeconds(String text) {
    if (!text.matches("[0-9]{1,4}(:[0-9]{1,2}){1,3}")) {
      return text;
    }
    Iterator<Integer> units = List.of(1, 60, 3600, 86_400).iterator();
    int seconds = 0;
    for (String part : List.of(text.split(":", -1)).reversed()) {
      seconds += Integer.parseInt(part) * units.next();
    }
    return String.valueOf(seconds);
  }

  /** Seconds, or a number with a unit. */
  private static Duration time(Setting setting) {
    Map<String, Integer> millis =
        Map.of("ms", 1, "", 1000, "s", 1000, "m", 60_000, "h", 3_600_000, "d", 86_400_000);
    Matcher time =
        Pattern.compile("([0-9]{1,9}(?:\\.[0-9]+)?) *(ms|s|m|h|d|)")
            .matcher(inSeconds(setting.text().strip().toLowerCase(Locale.ROOT)));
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
}
