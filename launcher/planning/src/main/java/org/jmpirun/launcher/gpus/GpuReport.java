package org.jmpirun.launcher.gpus;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Ranges;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.kernels.PreparedKernels;
import org.jmpirun.launcher.gpus.GpuPlan.RankGpus;
import org.jmpirun.launcher.model.RankMap;

/** The start-up report's lines about GPUs. A job without any gets none. */
public record GpuReport(GpuPlan plan, RankMap world) {
  private static final int MOST_DEVICE_LINES = 256;

  /** The kinds of device, their software and their kernels, for the hosts that are alike. */
  public List<String> summary() {
    HostMessages devices = new HostMessages();
    HostMessages kernels = new HostMessages();
    for (int host = 0; host < plan.hosts().size(); host++) {
      String name = world.hosts().get(host);
      Map<String, Integer> kinds = new LinkedHashMap<>();
      used(host).forEach(gpu -> kinds.merge(gpu.name() + ", " + gpu.software(), 1, Integer::sum));
      kinds.forEach((kind, count) -> devices.add(name, count + " x " + kind));
      kernels(host)
          .map(k -> k.variant() + " for " + k.api() + (k.wasCached() ? ", cached" : ", compiled"))
          .forEach(text -> kernels.add(name, text));
    }
    return Stream.concat(prefixed("GPUs on ", devices), prefixed("Kernels on ", kernels)).toList();
  }

  /** Which ranks have each device. */
  public List<String> ranks() {
    List<Map<Gpu, List<Integer>>> users = new ArrayList<>();
    plan.hosts().forEach(_ -> users.add(new LinkedHashMap<>()));
    int[] hostOfRank = users.isEmpty() ? new int[0] : world.hostOfRank();
    int[] localRanks = new int[users.size()];
    for (int rank = 0; rank < hostOfRank.length; rank++) {
      int host = hostOfRank[rank];
      for (Gpu gpu : plan.of(host, localRanks[host]++).gpus()) {
        users.get(host).computeIfAbsent(gpu, _ -> new ArrayList<>()).add(rank);
      }
    }
    List<String> lines = new ArrayList<>();
    for (int host = 0; host < users.size(); host++) {
      String name = world.hosts().get(host);
      users.get(host).forEach((gpu, ranks) -> lines.add(deviceLine(name, gpu, ranks)));
    }
    int more = lines.size() - MOST_DEVICE_LINES;
    if (more > 0) {
      lines.subList(MOST_DEVICE_LINES, lines.size()).clear();
      lines.add("and " + Plural.of(more, "more GPU") + "; --json lists each rank's");
    }
    return lines;
  }

  /** Why better kernel variants were passed over, and the thresholds that ranks get. */
  public List<String> reasons() {
    HostMessages reasons = new HostMessages();
    for (int host = 0; host < plan.hosts().size(); host++) {
      String name = world.hosts().get(host);
      Stream<String> unfit =
          kernels(host).flatMap(k -> k.unfit().stream()).map(why -> "passed over " + why);
      Stream<String> thresholds =
          plan.hosts().get(host).stream()
              .map(rank -> rank.environment().getOrDefault(Assignment.TUNING, ""))
              .filter(text -> !text.isEmpty())
              .map(text -> "thresholds " + text);
      Stream.concat(unfit, thresholds).distinct().forEach(text -> reasons.add(name, text));
    }
    return prefixed("GPUs on ", reasons).toList();
  }

  private static String deviceLine(String host, Gpu gpu, List<Integer> ranks) {
    return (ranks.size() == 1 ? "Rank " : "Ranks ")
        + Ranges.format(ranks)
        + ": GPU "
        + gpu.number()
        + " on "
        + host
        + ", "
        + gpu.name()
        + " ("
        + gpu.id()
        + ")";
  }

  private Stream<Gpu> used(int host) {
    return plan.hosts().get(host).stream().map(RankGpus::gpus).flatMap(List::stream).distinct();
  }

  /** Equal devices share a key; the first of them tells whether it had to be compiled. */
  private Stream<PreparedKernels> kernels(int host) {
    Map<String, PreparedKernels> byKey = new LinkedHashMap<>();
    used(host).flatMap(gpu -> gpu.kernels().stream()).forEach(k -> byKey.putIfAbsent(k.key(), k));
    return byKey.values().stream();
  }

  private static Stream<String> prefixed(String prefix, HostMessages messages) {
    return messages.lines().stream().map(line -> prefix + line);
  }
}
