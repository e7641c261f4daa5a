package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * Lays out ranks that fit a host as the options say: distributes them over the objects of {@code
 * --map-by}, divides each object among its ranks, and widens the shares to the objects of {@code
 * --bind-to}.
 */
final class MapByLayout {
  private final PlacementPolicy policy;
  private final OptionalInt cpusPerTask;
  private final LauncherStyle style;

  MapByLayout(PlacementPolicy policy, OptionalInt cpusPerTask, LauncherStyle style) {
    this.style = style;
    this.policy = policy;
    this.cpusPerTask = cpusPerTask;
  }

  /** Takes how many ranks of each program the host has, and returns each rank's CPUs. */
  List<List<Cpu>> on(List<Cpu> cpus, List<Integer> programRanks) {
    int ranks = programRanks.stream().mapToInt(count -> count).sum();
    OptionalInt width = width(cpus, ranks);
    List<List<Cpu>> objects = objects(cpus, width);
    int[] objectOfRank =
        distributeOverObjects(programRanks, ranks, room(objects, ranks, width.orElse(1)));
    int[] counts = RankDistribution.counts(objectOfRank, objects.size());
    if (IntStream.range(0, counts.length)
        .anyMatch(i -> counts[i] * width.orElse(1) > objects.get(i).size())) {
      return widened(tooWideForObjects(cpus, ranks, width), width, cpus);
    }
    List<Iterator<List<Cpu>>> shares = new ArrayList<>();
    for (int i = 0; i < counts.length; i++) {
      shares.add(divide(objects.get(i), counts[i], width).iterator());
    }
    return widened(
        IntStream.of(objectOfRank).mapToObj(i -> shares.get(i).next()).toList(), width, cpus);
  }

  /**
   * As {@link #on}, for any number of ranks. Those that an object has no cores for go round it
   * again.
   */
  List<List<Cpu>> sharing(List<Cpu> cpus, List<Integer> programRanks) {
    int ranks = programRanks.stream().mapToInt(count -> count).sum();
    OptionalInt width = width(cpus, ranks);
    List<List<Cpu>> mapped = objects(cpus, width);
    List<List<Cpu>> objects =
        mapped.stream().allMatch(object -> object.size() >= width.orElse(1))
            ? mapped
            : List.of(cpus);
    int[] room =
        objects.stream()
            .mapToInt(object -> Math.max(1, policy.unit().group(object).size() / width.orElse(1)))
            .toArray();
    int[] objectOfRank = distributeOverObjects(programRanks, ranks, room);
    int[] counts = RankDistribution.counts(objectOfRank, room.length);
    List<List<List<Cpu>>> shares = new ArrayList<>();
    for (int i = 0; i < room.length; i++) {
      shares.add(divide(objects.get(i), Math.min(counts[i], room[i]), width));
    }
    int[] taken = new int[room.length];
    List<List<Cpu>> sets = new ArrayList<>();
    for (int i : objectOfRank) {
      sets.add(shares.get(i).get(taken[i]++ % shares.get(i).size()));
    }
    return widened(sets, width, cpus);
  }

  /** Ranks of several cores that are mapped by core just fill the host's cores in order. */
  private List<List<Cpu>> objects(List<Cpu> cpus, OptionalInt width) {
    MapBy mapBy = policy.mapBy();
    boolean fills =
        mapBy.level() == TopologyLevel.CORE
            && mapBy.ranksPerObject().isEmpty()
            && (width.orElse(1) > 1 || !policy.pinned());
    return (fills ? TopologyLevel.HOST : mapBy.level()).group(cpus);
  }

  /** Ranks that fit the host but not its objects span them, unless their number was promised. */
  private List<List<Cpu>> tooWideForObjects(List<Cpu> cpus, int ranks, OptionalInt width) {
    if (policy.mapBy().ranksPerObject().isPresent()) {
      throw Refusal.cannotLaunch(
          "the objects that --map-by ppr names have too few allowed CPUs there for "
              + Plural.of(policy.mapBy().ranksPerObject().getAsInt(), "rank")
              + " of "
              + Plural.of(width.orElse(1), "core")
              + " each. Lower the count or PE=n, or name a larger object.");
    }
    return divide(cpus, ranks, width);
  }

  /** The option, else the scheduler's, else a single core if ranks are bound to cores. */
  private OptionalInt width(List<Cpu> cpus, int ranks) {
    if (policy.width().isPresent()) {
      return policy.width();
    }
    int scheduled = cpusPerTask.orElse(0);
    if (scheduled > 0 && (long) scheduled * ranks <= cpus.size()) {
      return OptionalInt.of(scheduled);
    }
    boolean toCores = policy.bindTo().filter(l -> l.compareTo(TopologyLevel.CORE) <= 0).isPresent();
    return toCores ? OptionalInt.of(1) : OptionalInt.empty();
  }

  private int[] distributeOverObjects(List<Integer> programRanks, int ranks, int[] room) {
    OptionalInt perObject = policy.mapBy().ranksPerObject();
    if (perObject.isPresent()) {
      return RankDistribution.rounds(ranks, room.length, perObject.getAsInt());
    }
    if (policy.mapBy().has(MapBy.Modifier.BY_DISTANCE)) {
      return RankDistribution.fill(ranks, room);
    }
    // Open MPI 5 maps round the objects too, but by default it numbers them as --rank-by fill does.
    boolean together = policy.rankBy().isEmpty() && !policy.mapBy().has(MapBy.Modifier.SPAN);
    return switch (style) {
      case OPEN_MPI_4 ->
          numberedByProgram(RankDistribution.cyclic(ranks, room), programRanks, room.length);
      case OPEN_MPI_5 ->
          RankDistribution.eachProgram(
              programRanks, room, together ? RankDistribution::spread : RankDistribution::cyclic);
      case MPICH, INTEL -> RankDistribution.cyclic(ranks, room);
    };
  }

  /** Each program keeps its objects, and its ranks go round them from the first. */
  private static int[] numberedByProgram(
      int[] objectOfRank, List<Integer> programRanks, int objects) {
    int first = 0;
    for (int ranks : programRanks) {
      int[] own = Arrays.copyOfRange(objectOfRank, first, first + ranks);
      int[] numbered = RankDistribution.cyclic(ranks, RankDistribution.counts(own, objects));
      System.arraycopy(numbered, 0, objectOfRank, first, ranks);
      first += ranks;
    }
    return objectOfRank;
  }

  /** In cores, or in hardware threads where the cores are too few. */
  private int[] room(List<List<Cpu>> objects, int ranks, int width) {
    int[] room = objects.stream().mapToInt(o -> policy.unit().group(o).size() / width).toArray();
    return IntStream.of(room).sum() >= ranks
        ? room
        : objects.stream().mapToInt(object -> object.size() / width).toArray();
  }

  private List<List<Cpu>> divide(List<Cpu> cpus, int ranks, OptionalInt width) {
    if (width.isPresent()) {
      // Open MPI's PE=n pays no heed to NUMA nodes.
      TopologyLevel within =
          policy.mapBy().width().isPresent() ? TopologyLevel.HOST : TopologyLevel.NUMA;
      return CpuShares.packed(cpus, ranks, width.getAsInt(), policy.unit(), within);
    }
    if (policy.bindTo().isEmpty() || style == LauncherStyle.INTEL) {
      return CpuShares.even(cpus, ranks, policy.unit());
    }
    List<List<Cpu>> bound = policy.bindTo().get().group(cpus);
    int[] room = room(bound, ranks, 1);
    int[] boundOfRank =
        style == LauncherStyle.OPEN_MPI_5
            ? RankDistribution.fill(ranks, room)
            : RankDistribution.cyclic(ranks, room);
    return IntStream.of(boundOfRank).mapToObj(bound::get).toList();
  }

  /** Under {@code --bind-to socket} and the like, a rank has all of the object that it lies in. */
  private List<List<Cpu>> widened(List<List<Cpu>> shares, OptionalInt width, List<Cpu> cpus) {
    return policy
        .bindTo()
        .filter(level -> level.compareTo(TopologyLevel.CORE) > 0)
        .map(
            level ->
                shares.stream()
                    .map(s -> level.around(width.isPresent() ? s : s.subList(0, 1), cpus))
                    .toList())
        .orElse(shares);
  }
}
