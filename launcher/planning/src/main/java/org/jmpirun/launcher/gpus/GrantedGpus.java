package org.jmpirun.launcher.gpus;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.placement.HostPlacement;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.GpuBinding;
import org.jmpirun.launcher.scheduler.HostGrants;
import org.jmpirun.launcher.scheduler.HostVariables;

/**
 * Shares a host's granted GPUs among its ranks as the scheduler would among its tasks. It serves
 * jobs that give none of our own options for GPUs.
 */
public final class GrantedGpus {
  private final Allocation allocation;
  private final HostGrants grants;

  public GrantedGpus(Allocation allocation, HostGrants grants) {
    this.allocation = allocation;
    this.grants = grants;
  }

  /** The masks that an agent was started with, less those that the user set for every rank. */
  public static Map<String, String> masks(Map<String, String> own, Map<String, String> forwarded) {
    Map<String, String> masks = new TreeMap<>();
    for (String name : HostVariables.DEVICE_MASKS) {
      if (own.containsKey(name) && !forwarded.containsKey(name)) {
        masks.put(name, own.get(name));
      }
    }
    return masks;
  }

  /** The masks of one rank; none where it keeps its host's. */
  public Map<String, String> variables(
      HostPlacement placed, int localRank, Map<String, String> masks) {
    Host host = allocation.hosts().get(placed.allocationIndex());
    GpuBinding binding = grants.gpuBinding(host).orElse(null);
    // srun binds no task that is alone on its host, but still gives it only its own count.
    if (binding == null
        || (placed.pins().size() == 1 && !(binding instanceof GpuBinding.PerTask))) {
      return Map.of();
    }
    Map<String, String> variables = new TreeMap<>();
    masks.forEach(
        (name, mask) ->
            variables.put(
                name, String.join(",", binding.share(localRank, List.of(mask.split(",", -1))))));
    return variables;
  }
}
