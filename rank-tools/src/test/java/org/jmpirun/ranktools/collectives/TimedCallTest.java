package org.jmpirun.ranktools.collectives;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimedCallTest {
  @ParameterizedTest
  @CsvSource({
    "ALLGATHER, 5, 5",
    "ALLREDUCE, 5, 5",
    "ALLTOALL, 15, 15",
    "BARRIER, 0, 0",
    "BCAST, 5, 0",
    "EXCHANGE, 5, 5",
    "GATHER, 5, 5",
    "REDUCE, 5, 5",
    "SCATTER, 15, 0"
  })
  void aRankRewritesJustWhatItSends(TimedCollective collective, int atRoot, int elsewhere) {
    assertThat(rewritten(collective, true)).containsExactly(oneTo(atRoot));
    assertThat(rewritten(collective, false)).containsExactly(oneTo(elsewhere));
  }

  private static int[] rewritten(TimedCollective collective, boolean isRoot) {
    IntBuffer send = IntBuffer.allocate(20);
    new TimedCall(collective, 5, send, IntBuffer.allocate(20))
        .rewrite(IntBuffer.wrap(oneTo(20)), isRoot, 3);
    return Arrays.stream(send.array()).filter(value -> value != 0).toArray();
  }

  private static int[] oneTo(int last) {
    return IntStream.rangeClosed(1, last).toArray();
  }
}
