package org.jmpirun.launcher.survey;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.gpus.GpuSurvey;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.providers.fabric.FabricSurvey;
import org.jmpirun.providers.mpi.MpiLookup;
import org.jmpirun.providers.select.FabricHost;
import org.jmpirun.tuning.cpu.CpuIdentity;

/**
 * What one host has.
 *
 * @param memoryBytes 0 if unknown
 * @param addressSpaceBytes the {@code ulimit -v} that ranks will run under; 0 for none
 * @param rankJars where the ranks' libraries are installed here
 * @param programs one for each query of the request
 * @param unseenFiles the paths of the request's files that this host lacks, or has in another
 *     version
 * @param deviceMasks the variables by which a scheduler granted GPUs here
 * @param gpus only if the request asks for GPUs
 * @param inventory only if the request asks for it
 */
public record HostSurvey(
    String jobFolder,
    CpuIdentity cpu,
    Topology topology,
    long memoryBytes,
    long addressSpaceBytes,
    MpiLookup mpi,
    FabricSurvey fabric,
    Jvm jvm,
    List<String> rankJars,
    List<ProgramSurvey> programs,
    List<String> unseenFiles,
    Map<String, String> deviceMasks,
    Optional<GpuSurvey> gpus,
    Optional<HostInventory> inventory) {
  public HostSurvey withTopology(Topology other) {
    return new HostSurvey(
        jobFolder,
        cpu,
        other,
        memoryBytes,
        addressSpaceBytes,
        mpi,
        fabric,
        jvm,
        rankJars,
        programs,
        unseenFiles,
        deviceMasks,
        gpus,
        inventory);
  }

  public FabricHost asFabricHost(String name) {
    return new FabricHost(name, mpi.installation(), fabric);
  }

  public boolean addressSpaceLimited() {
    return addressSpaceBytes > 0;
  }
}
