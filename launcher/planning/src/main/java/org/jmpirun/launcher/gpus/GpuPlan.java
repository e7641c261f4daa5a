package org.jmpirun.launcher.gpus;

import java.util.List;
import java.util.Map;

/**
 * Every rank's GPUs.
 *
 * @param hosts by the world's host and then by local rank; none if the job asked for no GPU
 */
public record GpuPlan(List<List<RankGpus>> hosts, List<String> notices) {
  public static final GpuPlan NONE = new GpuPlan(List.of(), List.of());

  private static final RankGpus NO_GPUS = new RankGpus(List.of(), Map.of());

  /** One rank's devices, and the variables that tell it of them. */
  public record RankGpus(List<Gpu> gpus, Map<String, String> environment) {}

  public RankGpus of(int host, int localRank) {
    return hosts.isEmpty() ? NO_GPUS : hosts.get(host).get(localRank);
  }
}
