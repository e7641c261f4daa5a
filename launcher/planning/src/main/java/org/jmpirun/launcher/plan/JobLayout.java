package org.jmpirun.launcher.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.placement.Placement;
import org.jmpirun.launcher.survey.HostSurvey;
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
  /** What tuning files are chosen by. */
  public TuningJob tuningJob() {
    Map<String, CpuIdentity> cpus = new LinkedHashMap<>();
    for (int host = 0; host < surveys.size(); host++) {
      cpus.put(placement.world().hosts().get(host), surveys.get(host).cpu());
    }
    return new TuningJob(
        surveys.getFirst().mpi().installation(),
        cpus,
        placement.world().size(),
        provider.fabrics(),
        provider.provider(),
        provider.gigabits(),
        provider.network(),
        request.environment());
  }
}
