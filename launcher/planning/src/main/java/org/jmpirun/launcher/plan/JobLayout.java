package org.jmpirun.launcher.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jmpirun.launcher.placement.Placement;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.providers.McaParameter;
import org.jmpirun.providers.select.ProviderChoice;
import org.jmpirun.tuning.TuningJob;
import org.jmpirun.tuning.cpu.CpuIdentity;

/**
 * Where a job's ranks run and what carries their messages: the decisions that say which tuning file
 * to load.
 *
 * @param surveys one for each host that runs ranks
 */
public record JobLayout(
    LaunchRequest request, Placement placement, List<HostSurvey> surveys, ProviderChoice provider) {
  /**
   * What Open MPI's parameter files set on any of the hosts. Where they differ, the first counts.
   */
  public static List<McaParameter> fileParameters(List<HostSurvey> surveys) {
    Map<String, McaParameter> byName = new TreeMap<>();
    for (HostSurvey survey : surveys) {
      survey
          .mpi()
          .fileParameters()
          .forEach(parameter -> byName.putIfAbsent(parameter.name(), parameter));
    }
    return List.copyOf(byName.values());
  }

  /** A program that isn't linked with MPI may be a script that starts one. */
  public static boolean mayRunJvm(LaunchRequest request, List<HostSurvey> surveys) {
    return request.runsJava() || !surveys.stream().allMatch(survey -> survey.mpi().linked());
  }

  /** What tuning files are chosen by, and the user's settings that they must give way to. */
  public TuningJob tuningJob() {
    Map<String, CpuIdentity> cpus = new LinkedHashMap<>();
    for (int host = 0; host < surveys.size(); host++) {
      cpus.put(placement.world().hosts().get(host), surveys.get(host).cpu());
    }
    Map<String, String> settings = new TreeMap<>(request.environment());
    fileParameters(surveys)
        .forEach(parameter -> settings.putIfAbsent(parameter.variable(), parameter.value()));
    return new TuningJob(
        surveys.getFirst().mpi().installation(),
        request.survey().mpi().isPresent()
            || request.ranksLoadOurLibrary()
            || surveys.stream().allMatch(survey -> survey.mpi().linked()),
        cpus,
        placement.world().size(),
        provider.fabrics(),
        provider.provider(),
        provider.gigabits(),
        provider.network(),
        settings);
  }
}
