package org.jmpirun.launcher.cli;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;

/** What the start-up report says about the user's options and variables. */
final class ReportedSettings {
  private ReportedSettings() {}

  /** The harmless variables are those that have no effect here and need none. */
  static List<String> lines(Settings settings, List<String> harmless) {
    List<String> lines = new ArrayList<>();
    settings
        .environment()
        .forEach(
            (name, value) -> {
              if (name.startsWith("I_MPI_") || name.startsWith("JMPIRUN_")) {
                lines.add(name + "=" + value);
              }
            });
    harmless.forEach(line -> lines.add("Ignored: " + line));
    for (Setting setting : settings.inForce()) {
      // An exported value may be a secret, and reports get pasted into mails.
      String value =
          setting.option() == Option.EXPORT ? setting.value().split("=", 2)[0] : setting.value();
      lines.add(
          "Setting " + setting.option().key() + " = " + value + " (from " + setting.source() + ")");
    }
    return lines;
  }

  /** The options that give jmpitune the same hosts, library and folders. */
  static List<String> tuneOptions(Settings settings) {
    List<String> words = new ArrayList<>();
    for (Option option :
        List.of(
            Option.HOST_FILE, Option.HOSTS, Option.SLOT_HOSTS, Option.RANKS_PER_HOST, Option.MPI)) {
      settings.text(option).ifPresent(value -> words.addAll(List.of(option.flag(), value)));
    }
    for (String folder : settings.texts(Option.TUNING_FOLDER)) {
      words.addAll(List.of("--tuning-dir", folder));
    }
    return words;
  }
}
