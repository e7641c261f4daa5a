package org.jmpirun.launcher.job.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;

/** Where the ranks of the job's worlds run, and what messages call them. Any thread may ask. */
public final class RankLocations {
  public static final Comparator<RankId> ORDER =
      (a, b) -> a.world() != b.world() ? a.world() - b.world() : a.rank() - b.rank();

  private final List<String> hosts;
  private final Map<Integer, int[]> hostOfRank = new ConcurrentHashMap<>();

  @SuppressWarnings("VolatileArrayField")
  private volatile int[] pids = {};

  public RankLocations(RankMap first) {
    hosts = first.hosts();
    add(0, first);
  }

  /** Nothing for the first world, else words to follow the ranks' numbers. */
  public static String ofWorld(int world) {
    return world == 0 ? "" : " of spawned world " + world;
  }

  /** Such as "ranks 0-3,8", for ranks of one world. */
  public static String ranks(List<RankId> ranks) {
    return (ranks.size() == 1 ? "rank " : "ranks ")
        + Ranges.format(ranks.stream().map(RankId::rank).toList())
        + ofWorld(ranks.getFirst().world());
  }

  public List<String> hosts() {
    return hosts;
  }

  public void add(int world, RankMap map) {
    hostOfRank.put(world, map.hostOfRank());
  }

  public int size(int world) {
    return hostsIn(world).length;
  }

  public int hostOf(RankId rank) {
    return hostsIn(rank.world())[rank.rank()];
  }

  /** Known for the first world, once all its ranks have started. */
  public Optional<Integer> pidOf(RankId rank) {
    int[] known = pids;
    return rank.world() == 0 && rank.rank() < known.length
        ? Optional.of(known[rank.rank()])
        : Optional.empty();
  }

  void started(int[] pidOfRank) {
    pids = pidOfRank;
  }

  public String hostName(RankId rank) {
    return hosts.get(hostOf(rank));
  }

  /** Such as "rank 3 on node1". */
  String describe(RankId rank) {
    return "rank " + rank.rank() + ofWorld(rank.world()) + " on " + hostName(rank);
  }

  private int[] hostsIn(int world) {
    return Objects.requireNonNull(hostOfRank.get(world));
  }
}
