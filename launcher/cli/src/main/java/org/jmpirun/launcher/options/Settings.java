package org.jmpirun.launcher.options;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jmpirun.base.Installation;
import org.jmpirun.base.UserFolders;

/** The value of every option: from a flag, else a variable, the user's file, or the site's. */
public final class Settings {
  private static final String FILE_NAME = "jmpirun.conf";

  private static final List<String> MEANS_DEFAULT =
      List.of("I_MPI_PERHOST=allcores", "I_MPI_PERHOST=all", "I_MPI_JOB_TIMEOUT=0");

  /** Strongest first. */
  private final List<List<Setting>> layers;

  private final Map<String, String> environment;
  private final Map<String, String> exported;

  private Settings(
      List<List<Setting>> layers, Map<String, String> environment, Map<String, String> exported) {
    this.layers = layers;
    this.environment = Collections.unmodifiableMap(environment);
    this.exported = Collections.unmodifiableMap(exported);
  }

  public static Settings read(
      List<Setting> typed, Map<String, String> inherited, Installation installation) {
    List<Setting> user = ConfigurationFile.read(UserFolders.config(inherited).resolve(FILE_NAME));
    List<Setting> site = ConfigurationFile.read(installation.etc().resolve(FILE_NAME));

    Map<String, String> exported = variablesSetBy(site, inherited);
    exported.putAll(variablesSetBy(user, inherited));
    exported.replaceAll(inherited::getOrDefault);
    exported.putAll(variablesSetBy(typed, inherited));
    Map<String, String> environment = new TreeMap<>(inherited);
    environment.putAll(exported);
    return new Settings(
        List.of(typed, fromVariables(environment), user, site), environment, exported);
  }

  /** The variables that {@code -x} and {@code --mca} set. */
  public static Map<String, String> variablesSetBy(
      List<Setting> settings, Map<String, String> inherited) {
    Map<String, String> variables = new TreeMap<>();
    for (Setting setting : settings) {
      switch (setting.option()) {
        case EXPORT -> export(setting, inherited, variables);
        case MCA -> {
          String[] pair = setting.value().split("[ \t]*[= \t][ \t]*", 2);
          if (pair.length < 2 || pair[0].isEmpty()) {
            throw setting.refusal("a parameter and its value");
          }
          variables.put("OMPI_MCA_" + pair[0], pair[1]);
        }
        default -> {}
      }
    }
    return variables;
  }

  /** Sets the variable that {@code NAME=VALUE} or a bare {@code NAME} stands for. */
  public static void export(
      Setting setting, Map<String, String> inherited, Map<String, String> variables) {
    String[] pair = setting.value().split("=", 2);
    if (pair[0].isEmpty()) {
      throw setting.refusal("NAME or NAME=VALUE");
    }
    String value = pair.length == 2 ? pair[1] : inherited.get(pair[0]);
    if (value != null) {
      variables.put(pair[0], value);
    }
  }

  /** The user's environment with what the options set. */
  public Map<String, String> environment() {
    return environment;
  }

  /** Just the variables that options set or name. */
  public Map<String, String> exported() {
    return exported;
  }

  /** The values in force, weakest first. There is at most one, unless the option accumulates. */
  public List<Setting> all(Option option) {
    List<Setting> values = new ArrayList<>();
    for (List<Setting> layer : layers) {
      List<Setting> own = new ArrayList<>();
      boolean decided = false;
      for (Setting setting : layer) {
        decided |= option.rivals().contains(setting.option());
        if (setting.option() == option) {
          own.add(setting);
        }
      }
      if (option.accumulates()) {
        values.addAll(0, own);
      } else if (decided) {
        return own.isEmpty() ? List.of() : List.of(own.getLast());
      }
    }
    return values;
  }

  public Optional<Setting> get(Option option) {
    List<Setting> values = all(option);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.getLast());
  }

  public Optional<String> text(Option option) {
    return get(option).map(Setting::value);
  }

  public List<String> texts(Option option) {
    return all(option).stream().map(Setting::value).toList();
  }

  public OptionalInt count(Option option) {
    return get(option).map(value -> OptionalInt.of(value.asCount())).orElse(OptionalInt.empty());
  }

  public Optional<Duration> duration(Option option) {
    return get(option).map(Setting::asDuration);
  }

  public boolean isOn(Option option) {
    return get(option).map(Setting::asSwitch).orElse(false);
  }

  /** Every value in force, for the report. */
  public List<Setting> inForce() {
    List<Setting> values = new ArrayList<>();
    for (Option option : Option.values()) {
      values.addAll(all(option));
    }
    return values;
  }

  private static List<Setting> fromVariables(Map<String, String> environment) {
    List<Setting> settings = new ArrayList<>();
    for (Option option : Option.values()) {
      for (String variable : option.variables().reversed()) {
        String value = environment.getOrDefault(variable, "");
        if (!value.isBlank() && !MEANS_DEFAULT.contains(variable + "=" + value)) {
          settings.add(new Setting(option, value, variable));
        }
      }
    }
    return settings;
  }
}
