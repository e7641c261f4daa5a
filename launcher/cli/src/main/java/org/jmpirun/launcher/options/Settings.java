package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.base.UserFolders;

/** The value of every option: from a flag, else a variable, the user's file, or the site's. */
public final class Settings {
  /** One list for each source, strongest first. */
  private final List<List<Setting>> layers;

  private final Map<String, String> environment;
  private final Map<String, String> exported;

  private Settings(
      List<List<Setting>> layers, Map<String, String> environment, Map<String, String> exported) {
    this.layers = layers;
    this.environment = Collections.unmodifiableMap(environment);
    this.exported = Collections.unmodifiableMap(exported);
  }

  /** These flags alone, with no variables or files behind them. */
  public static Settings ofFlags(List<Setting> flags) {
    return new Settings(List.of(flags), Map.of(), Map.of());
  }

  /** These flags, over this process's variables and the configuration files. */
  public static Settings read(List<Setting> flags) {
    return read(flags, ThisProcess.environment(), Installation.current());
  }

  public static Settings read(
      List<Setting> flags, Map<String, String> inherited, Installation installation) {
    List<Setting> user = ConfigurationFile.in(UserFolders.config(inherited));
    List<Setting> site = ConfigurationFile.in(installation.etc());

    Map<String, String> exported = new TreeMap<>();
    Map<String, Origin> exporters = new TreeMap<>();
    export(site, inherited, exported, exporters);
    export(user, inherited, exported, exporters);
    exported.replaceAll(inherited::getOrDefault);
    exporters.keySet().removeAll(inherited.keySet());
    export(flags, inherited, exported, exporters);
    Map<String, String> environment = new TreeMap<>(inherited);
    environment.putAll(exported);
    return new Settings(
        List.of(flags, fromVariables(environment, exporters), user, site), environment, exported);
  }

  /** The user's environment with what the options set. */
  public Map<String, String> environment() {
    return environment;
  }

  /** Just the variables that options set or name. */
  public Map<String, String> exported() {
    return exported;
  }

  public <T> Optional<T> get(Option<T> option) {
    return setting(option).map(option.type()::read);
  }

  /** The values of a repeatable option, weakest first. */
  public <T> List<T> all(Option<T> option) {
    return inForce(option).stream().map(option.type()::read).toList();
  }

  public OptionalInt count(Option<Integer> option) {
    return get(option).map(OptionalInt::of).orElse(OptionalInt.empty());
  }

  public boolean isOn(Option<Boolean> option) {
    return get(option).orElse(false);
  }

  /** The option's value as it was given, with its origin. */
  public Optional<Setting> setting(Option<?> option) {
    return inForce(option).stream().reduce((_, last) -> last);
  }

  /** The settings that count, weakest first: at most one, unless the option is repeatable. */
  public List<Setting> inForce(Option<?> option) {
    List<Setting> values = new ArrayList<>();
    for (List<Setting> layer : layers) {
      List<Setting> own = layer.stream().filter(setting -> setting.option() == option).toList();
      if (option.isRepeatable()) {
        values.addAll(0, own);
      } else if (!own.isEmpty()) {
        return List.of(own.getLast());
      } else if (layer.stream().anyMatch(setting -> overrides(setting, option))) {
        break;
      }
    }
    return values;
  }

  /**
   * Adds where a refused value came from. The planner and the agents get bare values, and their
   * messages name an option by its usual flag, which the user may never have typed.
   */
  public Refusal withOrigins(Refusal refusal) {
    if (refusal.exitCode() != ExitCode.BAD_INPUT) {
      return refusal;
    }
    String problem = refusal.getMessage();
    StringBuilder message = new StringBuilder(problem);
    for (Option<?> option : LaunchOptions.ALL) {
      setting(option)
          .filter(setting -> !option.isRepeatable() && !names(problem, setting.origin().toString()))
          .filter(setting -> names(problem, option.flag()) || names(problem, setting.text()))
          .filter(setting -> !setting.origin().toString().equals(option.flag()))
          .ifPresent(s -> message.append("\n" + option.flag() + " was set by " + s.origin() + "."));
    }
    return new Refusal(refusal.exitCode(), message.toString());
  }

  private static boolean names(String message, String word) {
    return !word.matches("[0-9]*|true")
        && Pattern.compile("(?<![\\w-])" + Pattern.quote(word) + "(?![\\w-])")
            .matcher(message)
            .find();
  }

  /** A switch that is turned off, as in {@code --no-tuning=false}, leaves its rivals in force. */
  private static boolean overrides(Setting setting, Option<?> option) {
    return setting.option().competesWith(option)
        && !Boolean.FALSE.equals(setting.option().type().read(setting));
  }

  /** Sets the variables of {@code -x} and {@code --mca}, and notes what set each. */
  private static void export(
      List<Setting> settings,
      Map<String, String> inherited,
      Map<String, String> variables,
      Map<String, Origin> exporters) {
    for (Setting setting : settings) {
      for (Option<VariableAssignment> option : List.of(LaunchOptions.EXPORT, LaunchOptions.MCA)) {
        if (setting.option() == option) {
          VariableAssignment assignment = option.type().read(setting);
          assignment.applyTo(variables, inherited);
          assignment.value().ifPresent(_ -> exporters.put(assignment.name(), setting.origin()));
        }
      }
    }
  }

  private static List<Setting> fromVariables(
      Map<String, String> environment, Map<String, Origin> exporters) {
    List<Setting> settings = new ArrayList<>();
    for (Option<?> option : LaunchOptions.ALL) {
      for (String name : option.variables().reversed()) {
        String value = environment.getOrDefault(name, "");
        if (!option.meansDefault(value)) {
          String place = exporters.containsKey(name) ? "from " + exporters.get(name) : "";
          Origin origin = new Origin(Origin.Kind.VARIABLE, name, place);
          settings.add(new Setting(option, value, origin, Option.Scope.JOB));
        }
      }
    }
    return settings;
  }
}
