package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.model.Limits;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.placement.HostPinner.Load;
import org.jmpirun.launcher.placement.HostPinner.Pinned;
import org.jmpirun.launcher.placement.MapBy.HostOrder;
import org.jmpirun.launcher.placement.MapBy.Modifier;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.topology.Topology;

/** Decides how many ranks a job has, and the host and CPUs of each. It does no I/O. */
public final class Placer {
  private final PlacementRequest request;
  private final PlacementPolicy policy;

  private Placer(PlacementRequest request) {
    this.request = request;
    policy = PlacementPolicy.of(request);
  }

  /** Refuses whatever is wrong with the request on any hosts, so call it before contacting them. */
  public static Placer of(PlacementRequest request) {
    if (request.programRanks().stream().filter(OptionalInt::isEmpty).count() > 1) {
      throw Refusal.badInput(
          "only one of several programs can take the slots that the others leave. Give the"
              + " others -n.");
    }
    requireWithinLimit(countedRanks(request));
    return new Placer(request);
  }

  /** The topologies are those of the allocation's hosts, in its order. */
  public Placement place(Allocation allocation, List<Topology> topologies, LauncherStyle style) {
    List<Host> hosts = allocation.hosts();
    List<HostShape> shapes = shapes(topologies);
    int[] room = new int[hosts.size()];
    Arrays.setAll(
        room, i -> request.ranksPerHost().orElse(shapes.get(i).room(hosts.get(i), style)));
    long totalRoom =
        request.rankList().isPresent()
            ? allocation.rankOrder().size()
            : IntStream.of(room).asLongStream().sum();
    List<Integer> programRanks = programRanks(totalRoom);
    int ranks = programRanks.stream().mapToInt(count -> count).sum();
    if (policy.mapBy().ranksPerObject().isPresent() && ranks > totalRoom) {
      throw Refusal.cannotLaunch(
          "--map-by "
              + request.mapBy().orElseThrow()
              + " makes room for "
              + totalRoom
              + " of the "
              + ranks
              + " ranks on these hosts. Lower -n, raise the count, or add hosts.");
    }
    if (request.rankList().isPresent() && ranks > totalRoom) {
      throw Refusal.badInput(
          "%s places %s, but the job has %d. Lower -n, or list more ranks."
              .formatted(request.rankList().get(), Plural.of(totalRoom, "rank"), ranks));
    }
    int[] hostOfRank = distribute(ranks, room, allocation, style);
    HostMessages notices = new HostMessages();
    HostPinner pinner = new HostPinner(request, policy, allocation, style, mayOversubscribe());
    List<Load> loads = loads(hosts, shapes, RankDistribution.counts(hostOfRank, hosts.size()));
    List<HostPlacement> placed = pin(pinner, hosts, loads, notices);
    if (policy.rankBy().isPresent() && request.rankList().isEmpty()) {
      Renumbering anew =
          new Renumbering(policy.rankBy().get(), policy.mapBy().level(), programRanks);
      placed = anew.apply(hostOfRank, placed, host -> pinner.homes(loads.get(host)));
    }
    long slots =
        IntStream.range(0, hosts.size()).mapToLong(i -> shapes.get(i).slots(hosts.get(i))).sum();
    return new Placement(
        world(hosts, placed, hostOfRank),
        programRanks,
        placed,
        (int) Math.min(slots, Integer.MAX_VALUE),
        notices.lines());
  }

  /** Says that a scheduler granted too few slots, where that is plain without any host's survey. */
  public Optional<String> shortage(Allocation allocation) {
    List<Host> hosts = allocation.hosts();
    boolean counted = hosts.stream().allMatch(host -> host.slots().isPresent());
    if (!counted || allocation.scheduler().isEmpty() || mayOversubscribe()) {
      return Optional.empty();
    }
    long slots = hosts.stream().mapToLong(host -> host.slots().getAsInt()).sum();
    long named = countedRanks(request);
    long ranks = named > 0 ? named : (long) request.ranksPerHost().orElse(0) * hosts.size();
    return Optional.of(ranks + " ranks on " + Plural.of(slots, "slot") + HostPinner.SLOT_CURE)
        .filter(_ -> ranks > slots);
  }

  /** Whether a modifier such as {@code :REPORT} asks for each rank's place to be shown. */
  public boolean asksForReport() {
    return policy.report();
  }

  private boolean mayOversubscribe() {
    return request.oversubscribe() || policy.mapBy().modifiers().contains(Modifier.OVERSUBSCRIBE);
  }

  private List<HostShape> shapes(List<Topology> topologies) {
    // Spares a job on one host the 30 ms of linking Topology's hashCode.
    if (topologies.size() == 1) {
      return List.of(new HostShape(topologies.getFirst(), policy));
    }
    Map<Topology, HostShape> alike = new HashMap<>();
    return topologies.stream()
        .map(topology -> alike.computeIfAbsent(topology, _ -> new HostShape(topology, policy)))
        .toList();
  }

  private List<Integer> programRanks(long totalRoom) {
    long counted = countedRanks(request);
    long rest = totalRoom - counted;
    if (request.programRanks().contains(OptionalInt.empty())) {
      if (rest < 1) {
        throw Refusal.cannotLaunch(
            "the programs with -n take all " + totalRoom + " slots. Give -n to every program.");
      }
      requireWithinLimit(totalRoom);
    }
    return request.programRanks().stream().map(ranks -> ranks.orElse((int) rest)).toList();
  }

  private int[] distribute(int ranks, int[] room, Allocation allocation, LauncherStyle style) {
    MapBy mapBy = policy.mapBy();
    if (request.rankList().isPresent()) {
      return allocation.rankOrder().stream().limit(ranks).mapToInt(host -> host).toArray();
    }
    if (mapBy.hostOrder() == HostOrder.CYCLIC) {
      return RankDistribution.cyclic(ranks, room);
    }
    if (request.ranksPerHost().isPresent()) {
      return RankDistribution.rounds(ranks, room.length, request.ranksPerHost().getAsInt());
    }
    boolean byDefault = mapBy.hostOrder() == HostOrder.DEFAULT;
    if (byDefault && !allocation.rankOrder().isEmpty()) {
      return RankDistribution.inOrder(ranks, room, allocation.rankOrder());
    }
    if (style == LauncherStyle.HYDRA
        && !allocation.listOrder().isEmpty()
        && mapBy.ranksPerObject().isEmpty()
        && !mapBy.modifiers().contains(Modifier.SPAN)) {
      return RankDistribution.inOrder(ranks, room, allocation.listOrder());
    }
    boolean uncounted = allocation.hosts().stream().allMatch(host -> host.slots().isEmpty());
    return (byDefault && uncounted) || mapBy.modifiers().contains(Modifier.SPAN)
        ? RankDistribution.spread(ranks, room)
        : RankDistribution.fill(ranks, room);
  }

  private static List<Load> loads(List<Host> hosts, List<HostShape> shapes, int[] counts) {
    List<Load> loads = new ArrayList<>();
    for (int i = 0; i < counts.length; i++) {
      Host host = hosts.get(i);
      loads.add(
          new Load(
              shapes.get(i),
              counts[i],
              shapes.get(i).slots(host),
              host.taskCpus(),
              host.rankCores()));
    }
    return loads;
  }

  private static List<HostPlacement> pin(
      HostPinner pinner, List<Host> hosts, List<Load> loads, HostMessages notices) {

    Map<Load, Pinned> done = new HashMap<>();
    Map<Load, Refusal> refused = new HashMap<>();
    HostMessages faults = new HostMessages();
    List<HostPlacement> placed = new ArrayList<>();
    for (int i = 0; i < loads.size(); i++) {
      Host host = hosts.get(i);
      Load load = loads.get(i);
      if (load.ranks() == 0) {
        continue;
      }
      if (!refused.containsKey(load)) {
        try {
          Pinned pinned = done.computeIfAbsent(load, pinner::pin);
          pinned.notices().forEach(notice -> notices.add(host.name(), notice));
          placed.add(new HostPlacement(i, pinned.pins(), pinned.oversubscribed()));
        } catch (Refusal fault) {
          refused.put(load, fault);
        }
      }
      Refusal fault = refused.get(load);
      if (fault != null) {
        faults.add(host.name(), fault.getMessage());
      }
    }
    if (!refused.isEmpty()) {
      int code = refused.values().stream().mapToInt(Refusal::exitCode).min().orElseThrow();
      throw new Refusal(code, "cannot place the ranks:\n  " + String.join("\n  ", faults.lines()));
    }
    return List.copyOf(placed);
  }

  private static RankMap world(List<Host> hosts, List<HostPlacement> placed, int[] hostOfRank) {
    int[] worldIndex = new int[hosts.size()];
    List<String> names = new ArrayList<>();
    for (HostPlacement host : placed) {
      worldIndex[host.allocationIndex()] = names.size();
      names.add(hosts.get(host.allocationIndex()).name());
    }
    return RankMap.of(names, IntStream.of(hostOfRank).map(host -> worldIndex[host]).toArray());
  }

  private static long countedRanks(PlacementRequest request) {
    return request.programRanks().stream().mapToLong(ranks -> ranks.orElse(0)).sum();
  }

  private static void requireWithinLimit(long ranks) {
    if (ranks > Limits.MAX_RANKS) {
      throw Refusal.badInput(
          ranks
              + " ranks are more than the limit of "
              + Limits.MAX_RANKS
              + ". Ask for fewer with -n.");
    }
  }
}
