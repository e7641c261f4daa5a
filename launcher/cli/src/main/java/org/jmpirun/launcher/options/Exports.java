package org.jmpirun.launcher.options;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The user's environment, with what {@code -x}, {@code --mca} and their like do to it. */
public final class Exports {
  private static final List<Option<VariableAssignment>> OPTIONS =
      List.of(
          LibraryOptions.EXPORT, LibraryOptions.MCA, MpirunOptions.APPEND, MpirunOptions.PREPEND);

  private final Map<String, String> inherited;
  private final Map<String, String> environment;
  private final Map<String, String> exported = new TreeMap<>();
  private final Map<String, Origin> exporters = new TreeMap<>();

  public Exports(Map<String, String> inherited) {
    this.inherited = inherited;
    environment = new TreeMap<>(inherited);
  }

  /** Whether its values are variables, which may be secrets. */
  public static boolean setsVariables(Option<?> option) {
    return option == ProgramOptions.PROGRAM_VARIABLE
        || (option != LibraryOptions.MCA && OPTIONS.contains(option));
  }

  /** Applies those of the settings that are about variables, in their order. */
  public Exports apply(List<Setting> settings) {
    settings.forEach(setting -> apply(setting, false));
    return this;
  }

  /** The same, but a value that the user's environment has is not replaced. */
  Exports applyAsDefaults(List<Setting> settings) {
    settings.forEach(
        setting ->
            apply(
                setting,
                setting.option() == LibraryOptions.EXPORT
                    || setting.option() == LibraryOptions.MCA));
    return this;
  }

  Map<String, String> environment() {
    return environment;
  }

  /** Just the variables that options set or name. */
  public Map<String, String> exported() {
    return exported;
  }

  Origin originOf(String variable) {
    String place = exporters.containsKey(variable) ? "from " + exporters.get(variable) : "";
    return new Origin(Origin.Kind.VARIABLE, variable, place);
  }

  private void apply(Setting setting, boolean isDefault) {
    for (Option<VariableAssignment> option : OPTIONS) {
      if (setting.option() == option && !ParameterSettings.isConsumed(setting)) {
        option
            .type()
            .read(setting)
            .over(environment)
            .forEach(
                (name, value) ->
                    set(
                        name,
                        isDefault ? inherited.getOrDefault(name, value) : value,
                        setting.origin()));
      }
    }
  }

  private void set(String name, String value, Origin origin) {
    exported.put(name, value);
    if (!value.equals(environment.put(name, value))) {
      exporters.put(name, origin);
    }
  }
}
