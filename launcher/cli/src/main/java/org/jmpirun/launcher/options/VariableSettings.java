package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.scheduler.Scheduler;
import org.jmpirun.providers.mpi.MpiInstallation;

/** Finds the settings and Open MPI's parameters among the user's variables. */
final class VariableSettings {
  private VariableSettings() {}

  /** The variables that stand in for options, weakest first. */
  static List<Setting> ofOptions(Exports exports, Optional<MpiInstallation> library) {
    Map<String, String> environment = Scheduler.usersOwn(exports.environment());
    List<Setting> settings = new ArrayList<>();
    for (Option<?> option : LaunchOptions.ALL) {
      for (String name : option.variables().reversed()) {
        String value = environment.getOrDefault(name, "");
        if (!option.meansDefault(value)) {
          settings.add(new Setting(option, value, exports.originOf(name), Option.Scope.JOB));
        }
      }
    }
    if (library.filter(mpi -> mpi.family() == MpiInstallation.Family.MPICH).isPresent()) {
      // Its launcher reads these, and none of Intel's.
      settings.sort(
          Comparator.comparing(
              setting -> setting.origin().spelling().matches("(HYDRA|MPIEXEC)_.*")));
    }
    return settings;
  }

  /** The MCA parameters in the variables that start so. */
  static List<GivenParameter> parameters(String prefix, Exports exports) {
    List<GivenParameter> parameters = new ArrayList<>();
    Scheduler.usersOwn(exports.environment())
        .forEach(
            (name, value) -> {
              if (name.startsWith(prefix)) {
                parameters.add(
                    new GivenParameter(
                        name.substring(prefix.length()), value, exports.originOf(name)));
              }
            });
    return parameters;
  }
}
