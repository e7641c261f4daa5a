package org.jmpirun.launcher.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.program.ProgramWords;

/** One of a command line's programs, with the options typed before it. */
public record TypedProgram(List<Setting> options, List<String> words) {
  /** After a colon these are for one program. Before the first program they are for all. */
  private static final Set<String> OWN_AFTER_COLON = Set.of("-n", "--wdir", "-x", "-J");

  /** The options that are for the whole job. */
  static List<Setting> jobOptions(List<TypedProgram> programs) {
    List<Setting> options = new ArrayList<>(programs.getFirst().options);
    for (TypedProgram later : programs.subList(1, programs.size())) {
      later.options.stream()
          .filter(s -> !OWN_AFTER_COLON.contains(s.source()))
          .forEach(options::add);
    }
    return options;
  }

  ProgramWords withDefaults(Settings job, boolean first) {
    if (words.isEmpty()) {
      throw Refusal.badInput("name a program to run, as in: jmpirun -n 8 app.jar. See --help.");
    }
    List<String> jvmOptions = new ArrayList<>(job.texts(Option.JVM_OPTION));
    Map<String, String> environment = new TreeMap<>();
    for (Setting setting : options) {
      if (setting.option() == Option.PROGRAM_VARIABLE
          || (setting.source().equals("-x") && !first)) {
        Settings.export(setting, job.environment(), environment);
      } else if (setting.option() == Option.JVM_OPTION && !first) {
        jvmOptions.add(setting.value());
      }
    }
    return new ProgramWords(
        words,
        first ? job.count(Option.RANKS) : ranks(),
        own(Option.CLASS_PATH).map(Setting::value),
        jvmOptions,
        own(Option.WORKING_FOLDER).map(Setting::value).or(() -> job.text(Option.WORKING_FOLDER)),
        environment);
  }

  OptionalInt ranks() {
    return own(Option.RANKS).map(n -> OptionalInt.of(n.asCount())).orElse(OptionalInt.empty());
  }

  Optional<Setting> own(Option option) {
    return options.stream().filter(setting -> setting.option() == option).reduce((_, last) -> last);
  }
}
