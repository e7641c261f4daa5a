package org.jmpirun.launcher.placement;

import java.util.BitSet;
import java.util.Comparator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;

/** Gives the ranks of lost hosts the slots that others have free. No other rank moves. */
final class RankMover {
  private RankMover() {}

  /**
   * Fills the hosts with the most free slots first, which keeps neighbours together.
   *
   * @param room how many ranks each host takes in all
   * @throws Refusal that says how many slots are lacking
   */
  static int[] move(int[] hostOfRank, int[] room, BitSet lost) {
    int[] counts = RankDistribution.counts(hostOfRank, room.length);
    IntUnaryOperator free = host -> lost.get(host) ? 0 : Math.max(0, room[host] - counts[host]);
    int homeless = lost.stream().map(host -> counts[host]).sum();
    int[] slots =
        IntStream.range(0, room.length)
            .boxed()
            .sorted(Comparator.comparingInt(host -> -free.applyAsInt(host)))
            .flatMapToInt(host -> IntStream.generate(() -> host).limit(free.applyAsInt(host)))
            .limit(homeless)
            .toArray();
    if (slots.length < homeless) {
      throw Refusal.cannotLaunch(
          "the job lacks %s, since %s must move and the other hosts have %d free. Give it a spare host."
              .formatted(
                  Plural.of(homeless - slots.length, "slot"),
                  Plural.of(homeless, "rank"),
                  slots.length));
    }
    int[] moved = hostOfRank.clone();
    for (int rank = 0, next = 0; rank < moved.length; rank++) {
      if (lost.get(moved[rank])) {
        moved[rank] = slots[next++];
      }
    }
    return moved;
  }
}
