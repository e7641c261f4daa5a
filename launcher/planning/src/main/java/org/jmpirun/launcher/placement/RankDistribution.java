package org.jmpirun.launcher.placement;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Ways to deal ranks to takers (hosts, or a host's sockets) that each have room for some. Each
 * returns the taker of every rank. Ranks for which nobody has room are shared out evenly.
 */
final class RankDistribution {
  private RankDistribution() {}

  /** Fills each taker before the next. */
  static int[] fill(int ranks, int[] room) {
    int[] counts = new int[room.length];
    int left = ranks;
    for (int taker = 0; taker < room.length; taker++) {
      counts[taker] = Math.min(left, room[taker]);
      left -= counts[taker];
    }
    for (int extra = 0; extra < left; extra++) {
      counts[extra % room.length]++;
    }
    return inBlocks(counts);
  }

  /** Gives each taker as many as its room allows of an even share, consecutive ranks together. */
  static int[] spread(int ranks, int[] room) {
    return inBlocks(counts(cyclic(ranks, room), room.length));
  }

  /** One at a time, passing over the takers that are full. */
  static int[] cyclic(int ranks, int[] room) {
    int[] takerOfRank = new int[ranks];
    int[] open = IntStream.range(0, room.length).toArray();
    int rank = 0;
    for (int round = 0; rank < ranks && open.length > 0; round++) {
      int held = round;
      open = Arrays.stream(open).filter(taker -> room[taker] > held).toArray();
      int dealt = Math.min(open.length, ranks - rank);
      System.arraycopy(open, 0, takerOfRank, rank, dealt);
      rank += dealt;
    }
    for (int extra = 0; rank < ranks; extra++) {
      takerOfRank[rank++] = extra % room.length;
    }
    return takerOfRank;
  }

  /** So many at a time, round and round, whatever the room. */
  static int[] rounds(int ranks, int takers, int atATime) {
    return IntStream.range(0, ranks).map(rank -> rank / atATime % takers).toArray();
  }

  /** In a given order, passing over the takers that are full; then in that order again. */
  static int[] inOrder(int ranks, int[] room, List<Integer> order) {
    int[] left = room.clone();
    int[] first = order.stream().mapToInt(taker -> taker).filter(t -> left[t]-- > 0).toArray();
    return IntStream.range(0, ranks).map(rank -> first[rank % first.length]).toArray();
  }

  static int[] counts(int[] takerOfRank, int takers) {
    int[] counts = new int[takers];
    for (int taker : takerOfRank) {
      counts[taker]++;
    }
    return counts;
  }

  private static int[] inBlocks(int[] counts) {
    int[] takerOfRank = new int[IntStream.of(counts).sum()];
    int rank = 0;
    for (int taker = 0; taker < counts.length; taker++) {
      Arrays.fill(takerOfRank, rank, rank + counts[taker], taker);
      rank += counts[taker];
    }
    return takerOfRank;
  }
}
