package org.jmpirun.launcher.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankMoverTest {
  @Test
  void onlyLostRanksMoveAndOnlyToFreeSlotsOrElseTheShortageIsExact() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      int[] room = random.ints(random.nextInt(1, 7), 1, 6).toArray();
      int[] before = random.ints(random.nextInt(1, 14), 0, room.length).toArray();
      BitSet lost = BitSet.valueOf(new long[] {random.nextLong(1, 1 << room.length)});
      long shortage = IntStream.of(before).filter(lost::get).count();
      for (int host = lost.nextClearBit(0);
          host < room.length;
          host = lost.nextClearBit(host + 1)) {
        shortage -= Math.max(0, room[host] - ranksOn(host, before));
      }
      if (shortage > 0) {
        assertThatThrownBy(() -> RankMover.move(before, room, lost))
            .hasMessageStartingWith("the job lacks " + shortage + " slot");
        continue;
      }
      int[] after = RankMover.move(before, room, lost);
      for (int rank = 0; rank < after.length; rank++) {
        assertThat(lost.get(after[rank])).isFalse();
        if (after[rank] != before[rank]) {
          assertThat(lost.get(before[rank])).isTrue();
          assertThat(ranksOn(after[rank], after)).isLessThanOrEqualTo(room[after[rank]]);
        }
      }
    }
  }

  @Test
  void aSpareHostIsFilledBeforeTheOddFreeSlot() {
    assertThat(
            RankMover.move(
                new int[] {0, 1, 1}, new int[] {2, 2, 2}, BitSet.valueOf(new long[] {2})))
        .containsExactly(0, 2, 2);
  }

  private static long ranksOn(int host, int[] hostOfRank) {
    return IntStream.of(hostOfRank).filter(other -> other == host).count();
  }
}
