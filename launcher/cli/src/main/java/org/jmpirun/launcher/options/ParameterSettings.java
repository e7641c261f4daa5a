package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jmpirun.launcher.compat.LauncherParameters;

/** Turns the MCA parameters that are meant for Open MPI's launcher into settings. */
final class ParameterSettings {
  private final Map<String, String> values = new HashMap<>();
  private final Set<String> decided = new HashSet<>();
  private final Consumer<String> notices;

  private ParameterSettings(Consumer<String> notices) {
    this.notices = notices;
  }

  /**
   * The settings of each source. A parameter counts in the strongest source that has it, even with
   * a value that asks for nothing.
   *
   * @param sources strongest first; within one, the first value of a parameter counts
   * @return a list for each source, in which the last setting counts
   */
  static List<List<Setting>> of(List<List<GivenParameter>> sources, Consumer<String> notices) {
    ParameterSettings reader = new ParameterSettings(notices);
    sources.forEach(
        source -> source.forEach(given -> reader.values.putIfAbsent(given.name(), given.value())));
    return sources.stream().map(reader::read).toList();
  }

  /** The values of {@code --mca} among these, the last first. */
  static List<GivenParameter> inFlags(List<Setting> flags) {
    return flags.reversed().stream()
        .filter(flag -> flag.option() == LibraryOptions.MCA)
        .map(GivenParameter::of)
        .toList();
  }

  /** Whether it is a {@code --mca} that turns into other settings. */
  static boolean isConsumed(Setting setting) {
    return setting.option() == LibraryOptions.MCA
        && LauncherParameters.isConsumed(GivenParameter.of(setting).name());
  }

  private List<Setting> read(List<GivenParameter> source) {
    List<Setting> settings = new ArrayList<>();
    for (GivenParameter given : source) {
      if (LauncherParameters.isForLauncher(given.name()) && decided.add(given.name())) {
        values.putIfAbsent(given.name(), given.value());
        List<String> words =
            LauncherParameters.options(given.name(), values, given.origin().toString(), notices);
        List<Setting> own =
            new OptionReader(LaunchOptions.ALL, notices).readAs(given.origin(), words);
        settings.addAll(0, own);
        // A parameter may name a file of more.
        settings.addAll(0, read(inFlags(own)));
      }
    }
    return settings;
  }
}
