package org.jmpirun.launcher.scheduler;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The variables by which a scheduler describes one host of a job. Each host keeps its own. */
public final class HostVariables {
  /** These list the GPUs that were granted on a host. */
  public static final List<String> DEVICE_MASKS =
      List.of(
          "CUDA_VISIBLE_DEVICES",
          "ROCR_VISIBLE_DEVICES",
          "HIP_VISIBLE_DEVICES",
          "GPU_DEVICE_ORDINAL",
          "ZE_AFFINITY_MASK",
          "NVIDIA_VISIBLE_DEVICES");

  /** A host's credentials for HPE's network, under whichever scheduler. */
  static final String SLINGSHOT_PREFIX = "SLINGSHOT_";

  private HostVariables() {}

  /** Those of an environment. Outside a job there are none: a mask is then the user's. */
  public static Set<String> in(Map<String, String> environment) {
    Set<String> names = new HashSet<>();
    for (Scheduler scheduler : Scheduler.all()) {
      if (scheduler.isJob(environment)) {
        for (String name : environment.keySet()) {
          if (scheduler.isHostSpecific(name)
              || DEVICE_MASKS.contains(name)
              || name.startsWith(SLINGSHOT_PREFIX)) {
            names.add(name);
          }
        }
      }
    }
    return names;
  }
}
