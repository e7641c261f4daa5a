package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.base.UserFolders;
import org.jmpirun.providers.McaParameter;
import org.jmpirun.providers.mpi.McaParameterFiles;

/** The value of every option: from a flag, else a variable, the user's file, or the site's. */
public final class Settings {
  /** One list for each source, strongest first. */
  private final List<List<Setting>> layers;

  private final Map<String, String> environment;
  private final Map<String, String> exported;

  private final List<String> notices;

  private Settings(
      List<List<Setting>> layers,
      Map<String, String> environment,
      Map<String, String> exported,
      List<String> notices) {
    this.layers = layers;
    this.environment = Collections.unmodifiableMap(environment);
    this.exported = Collections.unmodifiableMap(exported);
    this.notices = List.copyOf(notices);
  }

  /** These flags alone, with no variables or files behind them. */
  public static Settings ofFlags(List<Setting> flags) {
    return new Settings(List.of(flags), Map.of(), Map.of(), List.of());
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
    List<String> notices = new ArrayList<>();
    List<Setting> variables =
        VariableSettings.inEnvironment(
            environment, name -> originOf(name, exporters), notices::add);
    List<Setting> openMpi =
        VariableSettings.inParameterFiles(
            McaParameterFiles.read(Optional.empty(), environment).values(), notices::add);
    return new Settings(
        List.of(flags, variables, user, openMpi, site), environment, exported, notices);
  }

  /**
   * About variables and parameters that are ignored.
   *
   * @param surveyed those in the MPI library's files, of which the site's are found too late to
   *     obey
   */
  public List<String> notices(List<McaParameter> surveyed) {
    Set<String> all = new LinkedHashSet<>(notices);
    for (Setting late : VariableSettings.inParameterFiles(surveyed, all::add)) {
      Option<?> option = late.option();
      if (layers.stream()
          .flatMap(List::stream)
          .noneMatch(set -> set.option().competesWith(option))) {
        all.add(
            (late.origin() + " is ignored: jmpirun finds that file only on its hosts.")
                + (" Put \"" + option.key() + " = " + late.text() + "\" in jmpirun.conf."));
      }
    }
    return List.copyOf(all);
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
    List<Setting> all = inForce(option);
    return all.isEmpty() ? Optional.empty() : Optional.of(all.getLast());
  }

  /** The settings that count, weakest first: at most one, unless the option is repeatable. */
  public List<Setting> inForce(Option<?> option) {
    List<Setting> values = new ArrayList<>();
    for (List<Setting> layer : layers) {
      List<Setting> own = new ArrayList<>();
      boolean overridden = false;
      for (Setting setting : layer) {
        if (setting.option() == option) {
          own.add(setting);
        } else {
          overridden |= overrides(setting, option);
        }
      }
      if (option.isRepeatable()) {
        values.addAll(0, own);
      } else if (overridden || !own.isEmpty()) {
        return own.isEmpty() ? own : List.of(own.getLast());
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
          .filter(setting -> !setting.isTypedUnderItsOwnName())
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

  private static Origin originOf(String variable, Map<String, Origin> exporters) {
    String place = exporters.containsKey(variable) ? "from " + exporters.get(variable) : "";
    return new Origin(Origin.Kind.VARIABLE, variable, place);
  }
}
