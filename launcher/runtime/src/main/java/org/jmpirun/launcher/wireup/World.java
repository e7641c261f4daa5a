package org.jmpirun.launcher.wireup;

import java.util.BitSet;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;
import org.jspecify.annotations.Nullable;

/** Where the ranks of one {@code MPI_COMM_WORLD} run, laid out for look-up. */
final class World {
  private final RankMap map;
  private final int[] hostOfRank;
  private final BitSet hosts = new BitSet();
  private final BitSet failed = new BitSet();
  private @Nullable BitSet livingHosts = hosts;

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

  /** Nobody is to wait for it any more. */
  void markFailed(int rank) {
    failed.set(rank);
    livingHosts = null;
  }

  boolean hasFailed(int rank) {
    return failed.get(rank);
  }

  /** Marks the host of a rank, or those of {@link RankId#ALL}. Failed ranks have none. */
  void addHostsOf(int rank, BitSet marked) {
    if (rank == RankId.ALL) {
      marked.or(livingHosts());
    } else if (!failed.get(rank)) {
      marked.set(hostOfRank[rank]);
    }
  }

  private BitSet livingHosts() {
    if (livingHosts == null) {
      livingHosts = new BitSet();
      for (int rank = 0; rank < size(); rank++) {
        addHostsOf(rank, livingHosts);
      }
    }
    return livingHosts;
  }
}
