package org.jmpirun.launcher.gpus;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.Topology;

/** Assigns one host's GPUs to its ranks, nearest first. */
final class GpuAssigner {
  private enum Distance {
    SAME_NUMA_NODE,
    SAME_SOCKET,
    ANY
  }

  private GpuAssigner() {}

  /**
   * Returns each local rank's indices into the survey's devices.
   *
   * @param rankCpus each local rank's CPUs; none if it is unpinned
   * @throws Refusal if the devices are too few; its message does not name the host
   */
  static List<List<Integer>> assign(
      GpuRequest request, GpuSurvey survey, List<List<Integer>> rankCpus, Topology topology) {
    List<Gpu> gpus = survey.gpus();
    int each = request.gpusPerRank().orElse(1);
    int[] room = room(request, survey, rankCpus.size());
    List<List<Integer>> assigned = new ArrayList<>();
    rankCpus.forEach(_ -> assigned.add(new ArrayList<>()));
    // Every rank gets what is near it before any rank looks further.
    for (Distance distance : Distance.values()) {
      List<Set<Integer>> reach = gpus.stream().map(gpu -> reach(gpu, distance, topology)).toList();
      for (int rank = 0; rank < assigned.size(); rank++) {
        List<Integer> own = assigned.get(rank);
        for (int gpu = 0; gpu < room.length && own.size() < each; gpu++) {
          boolean near =
              distance == Distance.ANY || !Collections.disjoint(reach.get(gpu), rankCpus.get(rank));
          if (near && room[gpu] > 0) {
            room[gpu]--;
            own.add(gpu);
          }
        }
      }
    }
    return assigned;
  }

  /** How many ranks each device takes. */
  private static int[] room(GpuRequest request, GpuSurvey survey, int ranks) {
    int gpus = survey.gpus().size();
    if (request.gpusPerRank().isEmpty() && request.ranksPerGpu().isEmpty()) {
      return IntStream.range(0, gpus)
          .map(i -> Math.max(1, (ranks + gpus - 1 - i) / gpus))
          .toArray();
    }
    int sharers = request.ranksPerGpu().orElse(1);
    long needed = Math.ceilDiv((long) ranks * request.gpusPerRank().orElse(1), sharers);
    if (needed > gpus) {
      throw Refusal.cannotLaunch(
          Plural.of(needed, "GPU")
              + " needed for "
              + Plural.of(ranks, "rank")
              + ", but the job may use "
              + gpus
              + " there ("
              + survey.gpus().getFirst().name()
              + (survey.masks().isEmpty()
                  ? ""
                  : ", under " + VisibleDevices.describe(survey.masks()))
              + "). Start fewer ranks on a host with --ppn, or "
              + (ranks > gpus
                  ? "share with --ranks-per-gpu " + Math.ceilDiv(ranks, gpus)
                  : "use --gpus-per-rank " + gpus / ranks)
              + ".");
    }
    return IntStream.range(0, gpus).map(_ -> sharers).toArray();
  }

  private static Set<Integer> reach(Gpu gpu, Distance distance, Topology topology) {
    Set<Integer> near = Set.copyOf(gpu.nearCpus());
    if (distance == Distance.SAME_NUMA_NODE) {
      return near;
    }
    Set<Integer> sockets =
        topology.cpus().stream()
            .filter(cpu -> near.contains(cpu.number()))
            .map(Topology.Cpu::socket)
            .collect(Collectors.toSet());
    return topology.cpus().stream()
        .filter(cpu -> sockets.contains(cpu.socket()))
        .map(Topology.Cpu::number)
        .collect(Collectors.toSet());
  }
}
