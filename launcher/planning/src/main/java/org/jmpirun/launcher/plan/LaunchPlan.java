package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.gpus.GpuPlan;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.select.ProviderChoice;
import org.jmpirun.tuning.Tuning;

/**
 * Every decision about a job. The report prints it and the agents carry it out.
 *
 * @param surveys one for each host of the world
 * @param hosts one for each host of the world
 * @param notices what the user must hear at any debug level
 */
public record LaunchPlan(
    LaunchRequest request,
    RankMap world,
    List<HostSurvey> surveys,
    ProviderChoice provider,
    Tuning tuning,
    GpuPlan gpus,
    List<HostPlan> hosts,
    List<String> notices) {

  public Optional<MpiInstallation> mpi() {
    return surveys.getFirst().mpi().installation();
  }
}
