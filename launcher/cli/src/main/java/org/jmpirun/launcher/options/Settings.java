package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.survey.HeadLibrary;
import org.jmpirun.providers.mpi.MpiInstallation;

/** The value of every option, from the strongest of the {@link SettingSources} that has one. */
public final class Settings {
  /** One list for each source, strongest first. */
  private final List<List<Setting>> layers;

  private final Map<String, String> environment;
  private final Map<String, String> exported;

  private final Optional<MpiInstallation> library;
  private final List<String> notices;

  Settings(
      List<List<Setting>> layers,
      Exports exports,
      Optional<MpiInstallation> library,
      List<String> notices) {
    this.layers = layers;
    environment = Collections.unmodifiableMap(exports.environment());
    exported = Collections.unmodifiableMap(exports.exported());
    this.library = library;
    this.notices = notices;
  }

  /** These flags alone, with no variables or files behind them. */
  public static Settings ofFlags(List<Setting> flags) {
    return new Settings(List.of(flags), new Exports(Map.of()), Optional.empty(), List.of());
  }

  /** These flags, over this process's variables and the configuration files. */
  public static Settings read(List<Setting> flags) {
    return read(flags, List.of());
  }

  /** The same for a job, whose first program may tell which launcher's files to read too. */
  public static Settings read(List<Setting> flags, List<String> program) {
    SettingSources sources =
        new SettingSources(flags, ThisProcess.environment(), Installation.current());
    Settings own = sources.own();
    return sources.all(
        HeadLibrary.find(
            own.get(LibraryOptions.MPI),
            program,
            own.get(ProgramOptions.WORKING_FOLDER),
            own.get(MpirunOptions.SEARCH_PATH),
            own.environment()));
  }

  /** The same with no MPI library. */
  public static Settings read(
      List<Setting> flags, Map<String, String> inherited, Installation installation) {
    return new SettingSources(flags, inherited, installation).all(Optional.empty());
  }

  /** About variables and parameters that are ignored. */
  public List<String> notices() {
    return notices;
  }

  /** The job's MPI library as far as this host can tell. Its launcher's habits are followed. */
  public Optional<MpiInstallation> library() {
    return library;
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
}
