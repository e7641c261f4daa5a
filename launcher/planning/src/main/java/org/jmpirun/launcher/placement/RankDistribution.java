package org.jmpirun.launcher.placement;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Ways to distribute ranks over targets (hosts, or a host's sockets) that each have room for some.
 * Each returns the target of every rank. Ranks for which there is no room are shared out evenly.
 */
final class RankDistribution {
  private RankDistribution() {}

  /** One of the ways below. */
  interface Way {
    int[] distribute(int ranks, int[] room);
  }

  /** Each program starts anew at the first target, in the room that those before it left. */
  static int[] eachProgram(List<Integer> programRanks, int[] room, Way way) {
    int[] left = room.clone();
    IntStream.Builder targetOfRank = IntStream.builder();
    for (int ranks : programRanks) {
      for (int target : way.distribute(ranks, left)) {
        targetOfRank.add(target);
        left[target] = Math.max(0, left[target] - 1);
      }
    }
    return targetOfRank.build().toArray();
  }

  /** Fills each target before the next. */
  static int[] fill(int ranks, int[] room) {
    int[] counts = new int[room.length];
    int left = ranks;
    for (int target = 0; target < room.length; target++) {
      counts[target] = Math.min(left, room[target]);
      left -= counts[target];
    }
    int first = IntStream.range(0, room.length).filter(t -> room[t] > 0).findFirst().orElse(0);
    for (int extra = 0; extra < left; extra++) {
      counts[(first + extra) % room.length]++;
    }
    return inBlocks(counts);
  }

  /** Gives each target as many as its room allows of an even share, consecutive ranks together. */
  static int[] spread(int ranks, int[] room) {
    return inBlocks(counts(cyclic(ranks, room), room.length));
  }

  /** One at a time, passing over the targets that are full. */
  static int[] cyclic(int ranks, int[] room) {
    int[] ones = new int[room.length];
    Arrays.fill(ones, 1);
    return cyclic(ranks, room, ones);
  }

  /** Each target takes its own number at a time, until it is full. */
  static int[] cyclic(int ranks, int[] room, int[] atATime) {
    int[] targetOfRank = new int[ranks];
    int[] left = room.clone();
    int[] open = IntStream.range(0, room.length).toArray();
    int rank = 0;
    while (rank < ranks && open.length > 0) {
      open = Arrays.stream(open).filter(target -> left[target] > 0).toArray();
      for (int target : open) {
        int taken = Math.min(Math.min(atATime[target], left[target]), ranks - rank);
        Arrays.fill(targetOfRank, rank, rank + taken, target);
        left[target] -= taken;
        rank += taken;
      }
    }
    for (int extra = 0; rank < ranks; extra++) {
      targetOfRank[rank++] = extra % room.length;
    }
    return targetOfRank;
  }

  /** So many at a time, round and round, whatever the room. */
  static int[] rounds(int ranks, int targets, int atATime) {
    return IntStream.range(0, ranks).map(rank -> rank / atATime % targets).toArray();
  }

  /** In a given order, passing over the targets that are full; then in that order again. */
  static int[] inOrder(int ranks, int[] room, List<Integer> order) {
    int[] left = room.clone();
    int[] first = order.stream().mapToInt(target -> target).filter(t -> left[t]-- > 0).toArray();
    return IntStream.range(0, ranks).map(rank -> first[rank % first.length]).toArray();
  }

  static int[] counts(int[] targetOfRank, int targets) {
    int[] counts = new int[targets];
    for (int target : targetOfRank) {
      counts[target]++;
    }
    return counts;
  }

  private static int[] inBlocks(int[] counts) {
    int[] targetOfRank = new int[IntStream.of(counts).sum()];
    int rank = 0;
    for (int target = 0; target < counts.length; target++) {
      Arrays.fill(targetOfRank, rank, rank + counts[target], target);
      rank += counts[target];
    }
    return targetOfRank;
  }
}
