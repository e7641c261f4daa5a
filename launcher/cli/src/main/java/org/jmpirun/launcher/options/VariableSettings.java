package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jmpirun.launcher.scheduler.Scheduler;
import org.jmpirun.providers.McaParameter;

/** Finds the settings among variables, and among Open MPI's parameters wherever they are set. */
final class VariableSettings {
  /** Weakest first. Open MPI 5's launcher reads both. */
  private static final List<String> MCA_PREFIXES = List.of("OMPI_MCA_", "PRTE_MCA_");

  /** The parts of Open MPI that make up its launcher. The other parameters are the ranks'. */
  private static final List<String> LAUNCHER_FRAMEWORKS =
      List.of("orte_", "prte_", "plm_", "ras_", "rmaps_", "hwloc_", "odls_", "ess_", "iof_");

  private VariableSettings() {}

  /** Weakest first. */
  static List<Setting> inEnvironment(
      Map<String, String> variables, Function<String, Origin> originOf, Consumer<String> notices) {
    Map<String, String> environment = Scheduler.usersOwn(variables);
    List<Setting> settings = new ArrayList<>();
    for (String prefix : MCA_PREFIXES) {
      environment.forEach(
          (name, value) -> {
            if (name.startsWith(prefix)) {
              settings.addAll(
                  ofParameter(
                      name.substring(prefix.length()), value, originOf.apply(name), notices));
            }
          });
    }
    for (Option<?> option : LaunchOptions.ALL) {
      for (String name : option.variables().reversed()) {
        String value = environment.getOrDefault(name, "");
        if (!option.meansDefault(value)) {
          settings.add(new Setting(option, value, originOf.apply(name), Option.Scope.JOB));
        }
      }
    }
    return settings;
  }

  static List<Setting> inParameterFiles(
      Collection<McaParameter> parameters, Consumer<String> notices) {
    List<Setting> settings = new ArrayList<>();
    for (McaParameter parameter : parameters) {
      Origin origin = Origin.typed(parameter.name(), "in " + parameter.file());
      settings.addAll(ofParameter(parameter.name(), parameter.value(), origin, notices));
    }
    return settings;
  }

  /** What {@code --mca NAME VALUE} would set in the launcher itself. */
  private static List<Setting> ofParameter(
      String name, String value, Origin origin, Consumer<String> notices) {
    if (value.isBlank() || LAUNCHER_FRAMEWORKS.stream().noneMatch(name::startsWith)) {
      return List.of();
    }
    return new OptionReader(LaunchOptions.ALL, notices).readParameter(name, value, origin);
  }
}
