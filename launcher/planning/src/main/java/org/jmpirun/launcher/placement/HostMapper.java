package org.jmpirun.launcher.placement;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedSet;
import java.util.stream.IntStream;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.placement.MapBy.HostOrder;
import org.jmpirun.launcher.placement.MapBy.Modifier;
import org.jmpirun.launcher.scheduler.Allocation;

/**
 * Gives each rank its host.
 *
 * @param shapes those of the allocation's hosts, in its order
 */
record HostMapper(
    PlacementRequest request,
    MapBy mapBy,
    LauncherStyle style,
    Allocation allocation,
    List<HostShape> shapes) {

  /**
   * Returns each rank's index in the allocation. {@code room} is how many ranks each host takes.
   */
  int[] map(List<Integer> programRanks, int[] room) {
    int ranks = programRanks.stream().mapToInt(count -> count).sum();
    if (request.rankList().isPresent()) {
      return allocation.rankOrder().stream().limit(ranks).mapToInt(host -> host).toArray();
    }
    if (mapBy.hostOrder() == HostOrder.CYCLIC) {
      return eachProgram(programRanks, room, this::byNode);
    }
    if (request.ranksPerHost().isPresent()) {
      return RankDistribution.rounds(ranks, room.length, request.ranksPerHost().getAsInt());
    }
    if (mapBy.hostOrder() == HostOrder.DEFAULT && !allocation.rankOrder().isEmpty()) {
      return RankDistribution.inOrder(ranks, room, allocation.rankOrder());
    }
    if (mapBy.has(Modifier.SPAN)) {
      return RankDistribution.eachProgram(
          programRanks,
          room,
          mapBy.has(Modifier.BY_DISTANCE) ? RankDistribution::spread : this::span);
    }
    return byList(programRanks, ranks, room);
  }

  /** Where no option says how the hosts take turns, their list does. */
  private int[] byList(List<Integer> programRanks, int ranks, int[] room) {
    List<Host> hosts = allocation.hosts();
    boolean byDefault = mapBy.hostOrder() == HostOrder.DEFAULT;
    boolean uncounted = hosts.stream().allMatch(host -> host.slots().isEmpty());
    boolean hydrasList = isHydrasList();
    int[] slots = listedSlots();
    if (hydrasList && !uncounted && listsAllSlots(slots)) {
      return RankDistribution.inOrder(ranks, slots, allocation.listOrder());
    }
    if (bareHostIsOneRank() && (byDefault || mapBy.placesWithinHosts())) {
      return RankDistribution.cyclic(ranks, room);
    }
    if (byDefault && uncounted && hydrasList) {
      // Intel MPI fills each host, and then each again.
      int[] unlimited = IntStream.of(room).map(_ -> ranks).toArray();
      return RankDistribution.cyclic(ranks, unlimited, room);
    }
    return byDefault && uncounted && request.spelling() == HostListSpelling.HOSTS
        ? RankDistribution.spread(ranks, room)
        : eachProgram(programRanks, room, RankDistribution::fill);
  }

  /** How many ranks a job without {@code -n} has. */
  long defaultRanks(int[] room) {
    if (request.rankList().isPresent()) {
      return allocation.rankOrder().size();
    }
    boolean oneForEachEntry =
        bareHostIsOneRank()
            && request.ranksPerHost().isEmpty()
            && request.cpusPerRank().isEmpty()
            && listsAllSlots(listedSlots());
    return oneForEachEntry
        ? allocation.listOrder().size()
        : IntStream.of(room).asLongStream().sum();
  }

  private boolean bareHostIsOneRank() {
    return isHydrasList()
        && (style == LauncherStyle.MPICH || request.spelling() == HostListSpelling.MACHINE_FILE);
  }

  /** Hydra goes by the counts alone, however wide the ranks are. */
  private int[] listedSlots() {
    return allocation.hosts().stream().mapToInt(host -> host.slots().orElse(1)).toArray();
  }

  /**
   * Open MPI 5 follows the list for the first program only. Later ones start on its own host, and
   * their ranks are numbered in the order in which the job came to the hosts.
   */
  private int[] eachProgram(List<Integer> programRanks, int[] room, RankDistribution.Way way) {
    Optional<OwnHost> own = request.ownHost().filter(host -> !host.leads(style));
    if (style != LauncherStyle.OPEN_MPI_5 || own.isEmpty() || programRanks.size() == 1) {
      return RankDistribution.eachProgram(programRanks, room, way);
    }
    SequencedSet<Integer> order =
        new LinkedHashSet<>(IntStream.range(0, room.length).boxed().toList());
    SequencedSet<Integer> used = new LinkedHashSet<>();
    int[] left = room.clone();
    IntStream.Builder hostOfRank = IntStream.builder();
    for (int ranks : programRanks) {
      int[] mapped = over(List.copyOf(order), way, ranks, left);
      for (int host : mapped) {
        used.add(host);
        left[host] = Math.max(0, left[host] - 1);
      }
      int[] counts = RankDistribution.counts(mapped, room.length);
      IntStream.of(over(List.copyOf(used), way, ranks, counts)).forEach(hostOfRank);
      order.addFirst(own.get().index());
    }
    return hostOfRank.build().toArray();
  }

  private static int[] over(List<Integer> hosts, RankDistribution.Way way, int ranks, int[] room) {
    int[] theirRoom = hosts.stream().mapToInt(host -> room[host]).toArray();
    return IntStream.of(way.distribute(ranks, theirRoom)).map(hosts::get).toArray();
  }

  /** Not where a bare host's slots come from a scheduler or, without {@code -n}, from its cores. */
  private boolean listsAllSlots(int[] slots) {
    int[] order = allocation.listOrder().stream().mapToInt(host -> host).toArray();
    return Arrays.equals(RankDistribution.counts(order, slots.length), slots)
        && (bareHostIsOneRank()
            || !request.programRanks().contains(OptionalInt.empty())
            || allocation.hosts().stream().allMatch(host -> host.slots().isPresent()));
  }

  private boolean isHydrasList() {
    return style.isHydra()
        && !allocation.listOrder().isEmpty()
        && mapBy.ranksPerObject().isEmpty()
        && mapBy.width().isEmpty();
  }

  /** Where the ranks don't fit, Open MPI gives every host as many, whatever its slots. */
  private int[] byNode(int ranks, int[] room) {
    return ranks > IntStream.of(room).asLongStream().sum()
        ? RankDistribution.rounds(ranks, room.length, 1)
        : RankDistribution.cyclic(ranks, room);
  }

  /** A rank on every object of every host, and round again. */
  private int[] span(int ranks, int[] room) {
    int[] objects = IntStream.range(0, room.length).map(i -> shapes.get(i).objects()).toArray();
    int[] hostOfRank = RankDistribution.cyclic(ranks, room, objects);
    if (style != LauncherStyle.OPEN_MPI_5) {
      Arrays.sort(hostOfRank);
    }
    return hostOfRank;
  }
}
