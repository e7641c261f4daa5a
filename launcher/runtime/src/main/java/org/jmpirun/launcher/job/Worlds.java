package org.jmpirun.launcher.job;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.wireup.RankId;

/** Where the ranks of the job's worlds run, and what messages call them. Any thread may ask. */
final class Worlds {
  private final List<String> hosts;
  private final Map<Integer, int[]> hostOfRank = new ConcurrentHashMap<>();

  Worlds(RankMap first) {
    hosts = first.hosts();
    add(0, first);
  }

  /** Nothing for the first world, else words to follow the ranks' numbers. */
  static String ofWorld(int world) {
    return world == 0 ? "" : " of spawned world " + world;
  }

  void add(int world, RankMap map) {
    hostOfRank.put(world, map.hostOfRank());
  }

  int size(int world) {
    return hostsIn(world).length;
  }

  int hostOf(RankId rank) {
    return hostsIn(rank.world())[rank.rank()];
  }

  String hostName(RankId rank) {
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
