package org.jmpirun.launcher.compat;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.UserText;

/** The value of {@code -tune}: a tuning file to Intel MPI, files of parameters to Open MPI. */
final class TuneFile {
  private static final String BOTH =
      " For a tuning file, use --tuning-bin FILE. For Open MPI's parameters, use --mca KEY VALUE.";
  private static final int LIMIT_MEBIBYTES = 1;

  private static final Pattern TUNING_FORMAT = Pattern.compile("(?im)^\\s*format\\s*=");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(\\w+)\\s*=\\s*(\"[^\"]*\"|'[^']*'|.*?)(?:\\s+#.*)?");
  private static final Pattern OPTION =
      Pattern.compile("\\G\\s*(?:--?mca\\s+(\\w+)\\s+|--?x\\s+(\\w+=?))(\"[^\"]*\"|'[^']*'|\\S*)");

  private TuneFile() {}

  static List<String> options(String flag, String value) {
    if (value.endsWith(".dat")) {
      return List.of("--tuning-bin", value);
    }
    List<String> options = new ArrayList<>();
    for (String file : value.split(",", -1)) {
      String text = read(flag, file);
      if (TUNING_FORMAT.matcher(text).find()) {
        return List.of("--tuning-bin", value);
      }
      List<String> lines = text.replace('\u00A0', ' ').lines().map(String::strip).toList();
      for (int i = 0; i < lines.size(); i++) {
        if (!addParameters(lines.get(i), options)) {
          throw Refusal.badInput(
              flag
                  + " "
                  + file
                  + ", line "
                  + (i + 1)
                  + ": this is no KEY = VALUE, --mca or -x."
                  + BOTH);
        }
      }
    }
    return options;
  }

  private static String read(String flag, String file) {
    if (!new File(file).isFile()) {
      throw Refusal.badInput(flag + " " + file + " names no file, so its meaning is open." + BOTH);
    }
    try {
      return UserText.read(Path.of(file), flag + " file", LIMIT_MEBIBYTES);
    } catch (Refusal unreadable) {
      throw Refusal.badInput(unreadable.getMessage() + BOTH);
    }
  }

  /** Returns whether the whole line was understood. */
  private static boolean addParameters(String line, List<String> options) {
    Matcher assignment = ASSIGNMENT.matcher(line);
    if (assignment.matches()) {
      options.addAll(parameter(assignment.group(1), assignment.group(2)));
      return true;
    }
    Matcher option = OPTION.matcher(line);
    int end = 0;
    while (option.find()) {
      options.addAll(
          option.group(1) != null
              ? parameter(option.group(1), option.group(3))
              : List.of("-x", option.group(2) + unquote(option.group(3))));
      end = option.end();
    }
    String rest = line.substring(end).strip();
    return rest.isEmpty() || rest.startsWith("#");
  }

  private static List<String> parameter(String key, String value) {
    List<String> words = List.of("--mca", key, unquote(value));
    return ForeignOptions.rewrite(words).map(Rewrite::words).orElse(words);
  }

  private static String unquote(String value) {
    return StringUtils.unwrap(StringUtils.unwrap(value, '"'), '\'');
  }
}
