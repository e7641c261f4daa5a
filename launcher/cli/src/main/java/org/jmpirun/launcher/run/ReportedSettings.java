package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.ClusterOptions.HOSTS;
import static org.jmpirun.launcher.options.ClusterOptions.HOST_FILE;
import static org.jmpirun.launcher.options.ClusterOptions.SLOT_HOSTS;
import static org.jmpirun.launcher.options.LaunchOptions.ALL;
import static org.jmpirun.launcher.options.LibraryOptions.MPI;
import static org.jmpirun.launcher.options.PlacementOptions.RANKS_PER_HOST;
import static org.jmpirun.launcher.options.TuningOptions.TUNING_FOLDER;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jmpirun.launcher.options.Exports;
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
    for (Option<?> option : ALL) {
      for (Setting setting : settings.inForce(option)) {
        // A variable's value may be a secret, and reports get pasted into mails.
        boolean isVariable = Exports.setsVariables(option);
        String value = isVariable ? setting.text().split("=", 2)[0] : setting.text();
        lines.add("Setting " + option.key() + " = " + value + " (from " + setting.origin() + ")");
      }
    }
    return lines;
  }

  /** The options that give jmpitune the same hosts, library and folders. */
  static List<String> tuneOptions(Settings settings) {
    return Setting.words(
        Stream.of(HOST_FILE, HOSTS, SLOT_HOSTS, RANKS_PER_HOST, MPI, TUNING_FOLDER)
            .flatMap(option -> settings.inForce(option).stream())
            .toList());
  }
}
