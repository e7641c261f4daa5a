package org.jmpirun.launcher.tune;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.base.Installation;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import picocli.CommandLine.Model.CommandSpec;

/** The launch options that the user typed, to hand on to each job. */
record Launching(List<Setting> typed) {
  static final Set<Option.Group> GROUPS =
      Set.of(
          Option.Group.HOSTS,
          Option.Group.PLACEMENT,
          Option.Group.LIBRARY,
          Option.Group.TUNING,
          Option.Group.GPUS);

  static Launching of(CommandSpec command) {
    return new Launching(LaunchOptions.typed(command.commandLine().getParseResult()));
  }

  Settings settings() {
    return Settings.read(typed, ThisProcess.environment(), Installation.current());
  }

  List<String> words() {
    return LaunchOptions.words(typed);
  }

  List<String> values(Option option) {
    return typed.stream().filter(s -> s.option() == option).map(Setting::value).toList();
  }

  Launching without(Option option) {
    return new Launching(typed.stream().filter(s -> s.option() != option).toList());
  }

  Launching with(Option option, String value) {
    List<Setting> settings = new ArrayList<>(without(option).typed);
    settings.add(new Setting(option, value, option.flag()));
    return new Launching(settings);
  }

  /** With this file, or with the library's defaults. */
  Launching tunedBy(Optional<Path> file) {
    return file.map(path -> without(Option.NO_TUNING).with(Option.TUNING_FILE, path.toString()))
        .orElseGet(() -> without(Option.TUNING_FILE).with(Option.NO_TUNING, "true"));
  }
}
