package org.jmpirun.launcher.wireup;

import java.util.BitSet;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;

/** Where the ranks of one {@code MPI_COMM_WORLD} run, laid out for look-up. */
final class World {
  private final RankMap map;
  private final int[] hostOfRank;
  private final BitSet hosts = new BitSet();

  World(RankMap map) {
    this.map = map;
    hostOfRank = map.hostOfRank();
    for (RankMap.Block block : map.blocks()) {
      hosts.set(block.firstHost(), block.firstHost() + block.hostCount());
    }
  }

  RankMap map() {
    return map;
  }

  int size() {
    return hostOfRank.length;
  }

  /** How many hosts with an index below this one run any of its ranks. */
  int hostsBefore(int host) {
    return hosts.get(0, host).cardinality();
  }

  int hostCount() {
    return hosts.cardinality();
  }

  int hostOf(int rank) {
    return hostOfRank[rank];
  }

  /** Marks the host of a rank, or those of {@link RankId#ALL}. */
  void addHostsOf(int rank, BitSet marked) {
    if (rank == RankId.ALL) {
      marked.or(hosts);
    } else {
      marked.set(hostOfRank[rank]);
    }
  }
}
