package org.jmpirun.launcher.model;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.Packable;

/**
 * Which host runs each rank of a world. Every agent gets it, so regular layouts stay small.
 *
 * @param hosts the names of the hosts that run ranks
 */
public record RankMap(List<String> hosts, List<Block> blocks) implements Packable {
  /** Consecutive ranks, given {@code ranksPerHost} at a time to consecutive hosts, once each. */
  public record Block(int firstHost, int hostCount, int ranksPerHost) {}

  public static RankMap of(List<String> hosts, int[] hostOfRank) {
    List<Block> blocks = new ArrayList<>();
    int rank = 0;
    while (rank < hostOfRank.length) {
      int host = hostOfRank[rank];
      int run = 0;
      for (; rank < hostOfRank.length && hostOfRank[rank] == host; rank++) {
        run++;
      }
      Block last = blocks.isEmpty() ? null : blocks.getLast();
      if (last != null && last.ranksPerHost == run && last.firstHost + last.hostCount == host) {
        blocks.set(blocks.size() - 1, new Block(last.firstHost, last.hostCount + 1, run));
      } else {
        blocks.add(new Block(host, 1, run));
      }
    }
    return new RankMap(List.copyOf(hosts), List.copyOf(blocks));
  }

  public static RankMap unpack(byte[] bytes) {
    return RankMapPacking.unpack(bytes);
  }

  @Override
  public byte[] pack() {
    return RankMapPacking.pack(this);
  }

  public int size() {
    int size = 0;
    for (Block block : blocks) {
      size += block.hostCount * block.ranksPerHost;
    }
    return size;
  }

  /** The index into {@link #hosts} of every rank. */
  public int[] hostOfRank() {
    int[] hostOfRank = new int[size()];
    int rank = 0;
    for (Block block : blocks) {
      for (int i = 0; i < block.hostCount * block.ranksPerHost; i++) {
        hostOfRank[rank++] = block.firstHost + i / block.ranksPerHost;
      }
    }
    return hostOfRank;
  }

  /** For each of {@link #hosts}, its ranks in order. */
  public int[][] ranksByHost() {
    int[] hostOfRank = hostOfRank();
    int[] unfilled = new int[hosts.size()];
    for (int host : hostOfRank) {
      unfilled[host]++;
    }
    int[][] ranks = new int[unfilled.length][];
    for (int host = 0; host < ranks.length; host++) {
      ranks[host] = new int[unfilled[host]];
    }
    for (int rank = hostOfRank.length - 1; rank >= 0; rank--) {
      int host = hostOfRank[rank];
      ranks[host][--unfilled[host]] = rank;
    }
    return ranks;
  }
}
