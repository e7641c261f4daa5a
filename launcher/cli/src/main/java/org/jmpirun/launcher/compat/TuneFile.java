package org.jmpirun.launcher.compat;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.UserText;
import org.jmpirun.providers.mpi.McaParameterLine;

/** The value of {@code -tune}: a tuning file to Intel MPI, files of parameters to Open MPI. */
final class TuneFile {
  private static final String BOTH =
      " For a tuning file, use --tuning-bin FILE. For Open MPI's parameters, use --mca KEY VALUE.";
  private static final int LIMIT_MEBIBYTES = 1;

  private static final Pattern TUNING_FORMAT = Pattern.compile("(?im)^\\s*format\\s*=");

  private TuneFile() {}

  static List<Rewrite> rewrite(String flag, String value) {
    List<Rewrite> tuningFile = List.of(new Rewrite(flag, "", List.of("--tuning-bin", value)));
    if (value.endsWith(".dat")) {
      return tuningFile;
    }
    List<Rewrite> rewrites = new ArrayList<>();
    for (String file : value.split(",", -1)) {
      String text = read(flag, file);
      if (TUNING_FORMAT.matcher(text).find()) {
        return tuningFile;
      }
      List<String> lines = McaParameterLine.linesOf(text);
      for (int i = 0; i < lines.size(); i++) {
        String line = file + ", line " + (i + 1);
        if (!addParameters(lines.get(i), "in " + line, rewrites)) {
          throw Refusal.badInput(
              flag + " " + line + ": this is no KEY = VALUE, --mca or -x." + BOTH);
        }
      }
    }
    return rewrites;
  }

  private static String read(String flag, String file) {
    if (!new File(file).isFile()) {
      throw Refusal.badInput(flag + " " + file + " names no file, so its meaning is open." + BOTH);
    }
    try {
      return UserText.readRaw(Path.of(file), flag + " file", LIMIT_MEBIBYTES);
    } catch (Refusal unreadable) {
      throw Refusal.badInput(unreadable.getMessage() + BOTH);
    }
  }

  /** Returns whether the whole line was understood. */
  private static boolean addParameters(String line, String place, List<Rewrite> rewrites) {
    McaParameterLine parsed = McaParameterLine.parse(line);
    parsed
        .parameters()
        .forEach(
            (key, value) -> rewrites.add(new Rewrite(key, place, List.of("--mca", key, value))));
    parsed
        .exports()
        .forEach(export -> rewrites.add(new Rewrite("-x", place, List.of("-x", export))));
    return parsed.understood();
  }
}
