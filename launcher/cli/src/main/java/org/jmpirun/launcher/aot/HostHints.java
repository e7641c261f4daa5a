package org.jmpirun.launcher.aot;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.CommandParser;
import org.jmpirun.launcher.compat.ForeignFlags;
import org.jmpirun.launcher.compat.LauncherParameters;
import org.jmpirun.launcher.options.ClusterOptions;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.ProgramOptions;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.run.JmpirunCommand;
import org.jmpirun.launcher.scheduler.Allocations;

/**
 * What {@code libexec/launch.sh} needs in order to tell, before any JVM runs, whether a launch
 * names hosts. It is all found by asking the real parser and schedulers, so the script lists no
 * flag or variable itself.
 */
public final class HostHints {
  private static final List<Option<?>> HOST_OPTIONS =
      List.of(
          ClusterOptions.HOSTS,
          ClusterOptions.SLOT_HOSTS,
          ClusterOptions.HOST_FILE,
          ClusterOptions.DEFAULT_HOST_FILE);

  private final Set<String> variables = new TreeSet<>();
  private final Set<String> hostFlags = new TreeSet<>();
  private final Set<String> noValue = new TreeSet<>();
  private final Set<String> twoValues = new TreeSet<>();

  private HostHints() {
    HOST_OPTIONS.forEach(option -> variables.addAll(option.variables()));
    var _ = Allocations.granted(recordingEnvironment());
    LaunchOptions.ALL.forEach(option -> option.names().forEach(this::tryOut));
    ForeignFlags.names().forEach(this::tryOut);
    for (String name : LauncherParameters.names()) {
      List<String> words = LauncherParameters.options(name, Map.of(name, "1"), name, _ -> {});
      if (!words.isEmpty() && hostFlags.contains(ForeignFlags.bare(words.getFirst()))) {
        variables.addAll(List.of(name, "OMPI_MCA_" + name, "PRTE_MCA_" + name));
      }
    }
    // Only the JVM reads this file, which may name hosts.
    ProgramOptions.PROGRAM_FILE.names().forEach(name -> hostFlags.add(ForeignFlags.bare(name)));
  }

  /** Bash assignments of lists with a blank around each name. */
  public static String script() {
    HostHints hints = new HostHints();
    return assignment("host_variables", hints.variables)
        + assignment("host_flags", hints.hostFlags)
        + assignment("no_value", hints.noValue)
        + assignment("two_values", hints.twoValues);
  }

  /** An empty environment that notes which variables the schedulers look for. */
  @SuppressWarnings("serial")
  private Map<String, String> recordingEnvironment() {
    return new HashMap<>() {
      @Override
      public String getOrDefault(Object name, String unset) {
        variables.add(name.toString());
        return unset;
      }
    };
  }

  private void tryOut(String flag) {
    try {
      Arguments parsed = parse(flag, "1", "1");
      if (parsed.operands().size() != 1) {
        (parsed.operands().isEmpty() ? twoValues : noValue).add(ForeignFlags.bare(flag));
      }
      if (parsed.jobFlags().stream().anyMatch(this::namesHosts)) {
        hostFlags.add(ForeignFlags.bare(flag));
      }
    } catch (Refusal refused) {
      // Either the flag starts no job, or it takes one value of another kind, as most do.
    }
  }

  private static Arguments parse(String... words) {
    return CommandParser.parse(new JmpirunCommand(), List.of(words));
  }

  private boolean namesHosts(Setting setting) {
    return HOST_OPTIONS.contains(setting.option())
        || variables.contains(setting.text().split("=", 2)[0]);
  }

  private static String assignment(String name, Set<String> words) {
    return name + "=' " + String.join(" ", words) + " '\n";
  }
}
