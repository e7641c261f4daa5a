package org.jmpirun.launcher.gpus;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.GpuException;
import org.jmpirun.gpu.Thresholds;
import org.jmpirun.gpu.kernels.PreparedKernels;
import org.jmpirun.launcher.gpus.GpuPlan.RankGpus;
import org.jmpirun.launcher.placement.Pin;
import org.jmpirun.launcher.placement.Placement;
import org.jmpirun.launcher.topology.Topology;

/** Gives every rank of a job its GPUs. It does no I/O. */
public final class GpuPlanner {
  private final GpuRequest request;
  private final Map<String, Map<String, String>> thresholds;
  private final boolean anyRealGpu;

  private GpuPlanner(
      GpuRequest request, Map<String, Map<String, String>> thresholds, boolean anyRealGpu) {
    this.request = request;
    this.thresholds = thresholds;
    this.anyRealGpu = anyRealGpu;
  }

  /**
   * Plans for the placement's hosts, whose surveys and topologies come in its order.
   *
   * @param thresholds the tuning file's {@code [gpu.ARCH]} sections, by ARCH
   * @throws Refusal with every host's fault, those that are alike together
   */
  public static GpuPlan plan(
      GpuRequest request,
      Placement placement,
      List<GpuSurvey> surveys,
      List<Topology> topologies,
      Map<String, Map<String, String>> thresholds) {
    boolean anyRealGpu = surveys.stream().flatMap(s -> s.gpus().stream()).anyMatch(g -> !g.isCpu());
    thresholds.forEach(GpuPlanner::check);
    GpuPlanner planner = new GpuPlanner(request, thresholds, anyRealGpu);
    List<List<RankGpus>> hosts = new ArrayList<>();
    HostMessages faults = new HostMessages();
    HostMessages notices = new HostMessages();
    int exitCode = ExitCode.LAUNCH_FAILED;
    for (int host = 0; host < surveys.size(); host++) {
      String name = placement.world().hosts().get(host);
      List<Pin> pins = placement.hosts().get(host).pins();
      try {
        hosts.add(planner.ranks(surveys.get(host), pins, topologies.get(host)));
        planner.notices(surveys.get(host), pins.size()).forEach(text -> notices.add(name, text));
      } catch (Refusal fault) {
        faults.add(name, fault.getMessage());
        exitCode = Math.min(exitCode, fault.exitCode());
      }
    }
    if (!faults.isEmpty()) {
      throw new Refusal(exitCode, String.join("\n", faults.lines()));
    }
    return new GpuPlan(List.copyOf(hosts), notices.lines());
  }

  private static void check(String architecture, Map<String, String> entries) {
    try {
      Thresholds.parse(entries);
    } catch (GpuException e) {
      throw Refusal.badInput("in the tuning file's [gpu." + architecture + "], " + e.getMessage());
    }
  }

  private List<RankGpus> ranks(GpuSurvey survey, List<Pin> pins, Topology topology) {
    if (survey.fault().isPresent()) {
      throw new Refusal(survey.fault().get().exitCode(), survey.fault().get().message());
    }
    if (anyRealGpu && survey.gpus().getFirst().isCpu()) {
      throw Refusal.cannotLaunch(
          "there is no GPU, though other hosts have some. Leave this host out of the job.");
    }
    List<List<Integer>> rankCpus = pins.stream().map(Pin::cpus).toList();
    return GpuAssigner.assign(request, survey, rankCpus, topology).stream()
        .map(own -> rank(own, survey))
        .toList();
  }

  private RankGpus rank(List<Integer> own, GpuSurvey survey) {
    List<Gpu> gpus = own.stream().map(survey.gpus()::get).toList();
    Map<String, String> variables = new TreeMap<>();
    variables.put(Assignment.GPUS, join(gpus.stream().map(Gpu::id)));
    variables.put(Assignment.KERNEL_CACHE, survey.kernelCache());
    // Set even when empty, so that a job started by a rank does not inherit that rank's.
    variables.put(
        Assignment.KERNELS,
        join(gpus.stream().flatMap(gpu -> gpu.kernels().stream()).map(PreparedKernels::key)));
    variables.put(
        Assignment.TUNING,
        join(
            thresholds.getOrDefault(gpus.getFirst().architecture(), Map.of()).entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())));
    if (request.isolate()) {
      variables.putAll(VisibleDevices.isolating(own, survey));
    }
    return new RankGpus(gpus, variables);
  }

  private Set<String> notices(GpuSurvey survey, int ranks) {
    Set<String> notices = new LinkedHashSet<>();
    Gpu first = survey.gpus().getFirst();
    if (first.isCpu()) {
      notices.add(
          "there is no GPU, so the OpenCL CPU device "
              + first.name()
              + " stands in for one, which is much slower.");
    }
    if (request.isolate() && VisibleDevices.isolating(List.of(0), survey).isEmpty()) {
      notices.add(
          "no variable hides devices of this kind, so --isolate-gpus has no effect. Programs must"
              + " read JMPIRUN_GPUS.");
    }
    if (request.ranksPerGpu().isEmpty() && ranks > survey.gpus().size()) {
      notices.add(
          ranks
              + " ranks share "
              + Plural.of(survey.gpus().size(), "GPU")
              + " and take turns. Say so with --ranks-per-gpu, or start fewer with --ppn.");
    }
    return notices;
  }

  private static String join(Stream<String> items) {
    return items.collect(Collectors.joining(","));
  }
}
