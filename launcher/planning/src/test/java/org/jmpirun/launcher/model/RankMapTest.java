package org.jmpirun.launcher.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RankMapTest {
  private static final List<String> HOSTS = List.of("a", "b", "c");

  @Property
  void keepsAnyLayout(@ForAll List<@IntRange(max = 2) Integer> layout) {
    int[] hostOfRank = layout.stream().mapToInt(host -> host).toArray();
    assertThat(RankMap.of(HOSTS, hostOfRank).hostOfRank()).isEqualTo(hostOfRank);
  }

  @Test
  void evenBlocksTakeOneEntry() {
    assertThat(RankMap.of(HOSTS, IntStream.range(0, 300).map(r -> r / 100).toArray()).blocks())
        .containsExactly(new RankMap.Block(0, 3, 100));
  }
}
