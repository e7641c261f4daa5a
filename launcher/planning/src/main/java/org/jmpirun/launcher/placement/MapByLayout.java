package org.jmpirun.launcher.placement;

import java.util.ArrayList;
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
final class MapByLayout implements CpuSets {
  private final PlacementPolicy policy;
  private final OptionalInt cpusPerTask;
  private final LauncherStyle style;

  MapByLayout(PlacementPolicy policy, OptionalInt cpusPerTask, LauncherStyle style) {
    this.style = style;
    this.policy = policy;
    this.cpusPerTask = cpusPerTask;
  }

  @Override
  public List<List<Cpu>> on(List<Cpu> cpus, int ranks) {
    OptionalInt width = width(cpus, ranks);
    List<List<Cpu>> objects = policy.mapBy().objects(cpus);
    int[] objectOfRank = distributeOverObjects(ranks, objects, width.orElse(1));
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

  private int[] distributeOverObjects(int ranks, List<List<Cpu>> objects, int width) {
    OptionalInt perObject = policy.mapBy().ranksPerObject();
    if (perObject.isPresent()) {
      return RankDistribution.rounds(ranks, objects.size(), perObject.getAsInt());
    }
    int[] room = objects.stream().mapToInt(o -> policy.unit().group(o).size() / width).toArray();
    if (IntStream.of(room).sum() < ranks) {
      room = objects.stream().mapToInt(object -> object.size() / width).toArray();
    }
    // Open MPI 5 maps round the objects too, but by default it numbers them as --rank-by fill does.
    return style == LauncherStyle.OPEN_MPI_5 && policy.rankBy().isEmpty()
        ? RankDistribution.spread(ranks, room)
        : RankDistribution.cyclic(ranks, room);
  }

  private List<List<Cpu>> divide(List<Cpu> cpus, int ranks, OptionalInt width) {
    return width.isPresent()
        ? CpuShares.packed(cpus, ranks, width.getAsInt(), policy.unit())
        : CpuShares.even(cpus, ranks, policy.unit());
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
