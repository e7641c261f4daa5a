package org.jmpirun.launcher.tune;

import static org.jmpirun.launcher.options.TuningOptions.NO_TUNING;
import static org.jmpirun.launcher.options.TuningOptions.TUNING_FILE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.run.Requests;
import org.jmpirun.tuning.translate.Target;

/** The flags of jmpirun's that the user typed, to vary and hand on to each job. */
record LaunchFlags(List<Setting> typed) {
  Settings settings() {
    return Settings.read(typed);
  }

  /** What tuning files are translated for, in a job of this shape. */
  Target target(JobShape shape) {
    Settings settings = settings();
    return shape.target(settings.environment()).assuming(Requests.tuning(settings).assumptions());
  }

  List<String> words() {
    return Setting.words(typed);
  }

  /** Every time that the option was typed, where jmpirun would heed only the last. */
  List<Setting> mentions(Option<?> option) {
    return typed.stream().filter(setting -> setting.option() == option).toList();
  }

  LaunchFlags with(Setting setting) {
    List<Setting> settings = new ArrayList<>(without(setting.option()).typed);
    settings.add(setting);
    return new LaunchFlags(settings);
  }

  /** With this file, or with the library's defaults. */
  LaunchFlags tunedBy(Optional<Path> file) {
    return file.isPresent()
        ? without(NO_TUNING).with(Setting.of(TUNING_FILE, file.get().toString()))
        : without(TUNING_FILE).with(Setting.of(NO_TUNING, "true"));
  }

  /** With the file that jmpirun finds by itself. */
  LaunchFlags withUsualTuning() {
    return without(NO_TUNING).without(TUNING_FILE);
  }

  private LaunchFlags without(Option<?> option) {
    return new LaunchFlags(typed.stream().filter(setting -> setting.option() != option).toList());
  }
}
