package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.model.Limits;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.placement.HostPinner.Load;
import org.jmpirun.launcher.placement.HostPinner.Pinned;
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
    int first = request.ownHost().filter(own -> own.leads(style)).map(OwnHost::index).orElse(0);
    if (first == 0) {
      return placeInOrder(allocation, topologies, style);
    }
    List<Integer> order = new ArrayList<>(IntStream.range(0, topologies.size()).boxed().toList());
    order.addFirst(order.remove(/* index */ first));
    Placement placed =
        placeInOrder(
            new Allocation(
                order.stream().map(allocation.hosts()::get).toList(),
                allocation.source(),
                allocation.scheduler(),
                List.of(),
                allocation.cpusPerTask()),
            order.stream().map(topologies::get).toList(),
            style);
    List<HostPlacement> hosts =
        placed.hosts().stream()
            .map(
                h ->
                    new HostPlacement(order.get(h.allocationIndex()), h.pins(), h.oversubscribed()))
            .toList();
    return new Placement(
        placed.world(), placed.programRanks(), hosts, placed.slots(), placed.notices());
  }

  /**
   * As {@link #place}, but each rank keeps its host unless that is lost.
   *
   * @throws Refusal if the other hosts have no room
   */
  public Placement move(
      Allocation allocation,
      List<Topology> topologies,
      LauncherStyle style,
      RankMap before,
      List<Integer> programRanks,
      Set<String> lostHosts) {
    List<Host> hosts = allocation.hosts();
    if (hosts.stream().anyMatch(host -> !host.rankCores().isEmpty())) {
      throw Refusal.cannotLaunch(
          "a rank file names each rank's cores, so no rank can move. Place the ranks without one.");
    }
    Map<String, Integer> indexOf = new HashMap<>();
    hosts.forEach(host -> indexOf.put(host.name(), indexOf.size()));
    BitSet lost = new BitSet();
    lostHosts.forEach(name -> lost.set(Objects.requireNonNull(indexOf.get(name))));
    int[] hostOfRank = before.hostOfRank();
    Arrays.setAll(
        hostOfRank,
        rank -> Objects.requireNonNull(indexOf.get(before.hosts().get(hostOfRank[rank]))));
    List<HostShape> shapes = shapes(hosts, topologies);
    int[] moved = RankMover.move(hostOfRank, room(hosts, shapes, style), lost);
    return pinAll(allocation, shapes, style, programRanks, moved, false);
  }

  private int[] room(List<Host> hosts, List<HostShape> shapes, LauncherStyle style) {
    int[] room = new int[hosts.size()];
    Arrays.setAll(
        room, i -> request.ranksPerHost().orElse(shapes.get(i).room(hosts.get(i), style)));
    return room;
  }

  private Placement placeInOrder(
      Allocation allocation, List<Topology> topologies, LauncherStyle style) {
    List<Host> hosts = allocation.hosts();
    List<HostShape> shapes = shapes(hosts, topologies);
    int[] room = room(hosts, shapes, style);
    HostMapper mapper = new HostMapper(request, policy.mapBy(), style, allocation, shapes);
    long totalRoom = mapper.defaultRanks(room);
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
    int[] hostOfRank = mapper.map(programRanks, room);
    return pinAll(
        allocation, shapes, style, programRanks, hostOfRank, request.rankList().isEmpty());
  }

  private Placement pinAll(
      Allocation allocation,
      List<HostShape> shapes,
      LauncherStyle style,
      List<Integer> programRanks,
      int[] hostOfRank,
      boolean mayRenumber) {
    List<Host> hosts = allocation.hosts();
    HostMessages notices = new HostMessages();
    Map<Optional<String>, HostPinner> byBinding = new HashMap<>();
    List<HostPinner> pinners = new ArrayList<>();
    for (Host host : hosts) {
      pinners.add(
          byBinding.computeIfAbsent(
              host.binding(), _ -> on(host).pinner(allocation, style, hostOfRank.length)));
    }
    List<Load> loads = loads(allocation, shapes, style, programRanks, hostOfRank);
    List<HostPlacement> placed = pin(pinners, hosts, loads, notices);
    if (policy.rankBy().isPresent() && mayRenumber) {
      PlacementPolicy settled =
          policy.under(style, hostOfRank.length, request, allocation.cpusPerTask());
      Renumbering anew =
          new Renumbering(policy.rankBy().get(), settled.mapBy().level(), programRanks);
      placed = anew.apply(hostOfRank, placed, host -> pinners.get(host).homes(loads.get(host)));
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

  /** As in Hydra, a host's own binding beats {@code --bind-to}. */
  private Placer on(Host host) {
    try {
      return host.binding().map(value -> new Placer(request.withBindTo(value))).orElse(this);
    } catch (Refusal bad) {
      throw Refusal.badInput(
          "the host file's binding= for " + host.name() + ", as " + bad.getMessage());
    }
  }

  private List<HostShape> shapes(List<Host> hosts, List<Topology> topologies) {
    // Spares a job on one host the 30 ms of linking Topology's hashCode.
    if (topologies.size() == 1) {
      return List.of(new HostShape(topologies.getFirst(), on(hosts.getFirst()).policy));
    }
    Map<Optional<String>, Map<Topology, HostShape>> alike = new HashMap<>();
    List<HostShape> shapes = new ArrayList<>();
    for (Topology topology : topologies) {
      Host host = hosts.get(shapes.size());
      shapes.add(
          alike
              .computeIfAbsent(host.binding(), _ -> new HashMap<>())
              .computeIfAbsent(topology, _ -> new HostShape(topology, on(host).policy)));
    }
    return shapes;
  }

  private HostPinner pinner(Allocation allocation, LauncherStyle style, int ranks) {
    PlacementPolicy settled = policy.under(style, ranks, request, allocation.cpusPerTask());
    return new HostPinner(request, settled, allocation, style, mayOversubscribe());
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

  private List<Load> loads(
      Allocation allocation,
      List<HostShape> shapes,
      LauncherStyle style,
      List<Integer> programRanks,
      int[] hostOfRank) {
    List<Host> hosts = allocation.hosts();
    // To Hydra a count in a list says how many ranks come in a row, not how many fit.
    boolean countsAreLimits =
        !style.isHydra() || allocation.scheduler().isPresent() || request.forbidOversubscription();
    List<int[]> countsByProgram = new ArrayList<>();
    int first = 0;
    for (int ranks : programRanks) {
      int[] ofProgram = Arrays.copyOfRange(hostOfRank, first, first + ranks);
      countsByProgram.add(RankDistribution.counts(ofProgram, hosts.size()));
      first += ranks;
    }
    List<Load> loads = new ArrayList<>();
    for (Host host : hosts) {
      int index = loads.size();
      HostShape shape = shapes.get(index);
      loads.add(
          new Load(
              shape,
              countsByProgram.stream().map(counts -> counts[index]).filter(n -> n > 0).toList(),
              countsAreLimits ? shape.slots(host) : Math.max(shape.slots(host), shape.cores()),
              host.taskCpus(),
              host.rankCores()));
    }
    return loads;
  }

  private static List<HostPlacement> pin(
      List<HostPinner> pinners, List<Host> hosts, List<Load> loads, HostMessages notices) {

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
          Pinned pinned = done.computeIfAbsent(load, pinners.get(i)::pin);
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
