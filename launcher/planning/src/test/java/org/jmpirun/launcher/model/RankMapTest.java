package org.jmpirun.launcher.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.jmpirun.base.RecordCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @Property
  void anyNamesSurviveTheWire(
      @ForAll List<@Chars({'n', '0', '1', '8', '9', '.', '-'}) @StringLength(max = 4) String> names)
      throws IOException {
    assertSurvivesTheWire(names);
  }

  @ParameterizedTest
  @ValueSource(strings = {"n%d", "node%05d", "gpu-%d-ib.site2.example", "10.0.0.%d"})
  void tenThousandNumberedHostsTakeAHundredBytes(String pattern) throws IOException {
    List<String> names = IntStream.range(0, 10_000).mapToObj(pattern::formatted).toList();
    assertThat(assertSurvivesTheWire(names)).hasSizeLessThan(100);
  }

  @Test
  void hostsNumberedByRackTakeUnderAByteEach() throws IOException {
    List<String> names =
        IntStream.range(0, 10_000).mapToObj(n -> "r%03dn%02d".formatted(n / 40, n % 40)).toList();
    assertThat(assertSurvivesTheWire(names)).hasSizeLessThan(names.size());
  }

  @Test
  void damagedBytesAreRefused() {
    byte[] bytes = RecordCodec.encode(RankMap.class, RankMap.of(HOSTS, new int[] {0, 1, 2}));
    bytes[bytes.length / 2] ^= 1;
    assertThatIOException().isThrownBy(() -> RecordCodec.decode(RankMap.class, bytes));
  }

  private static byte[] assertSurvivesTheWire(List<String> names) throws IOException {
    RankMap map = new RankMap(names, List.of(new RankMap.Block(0, names.size(), 64)));
    byte[] bytes = RecordCodec.encode(RankMap.class, map);
    // Another map in between, so that this one is really unpacked.
    RankMap.of(HOSTS, new int[] {2}).pack();
    assertThat(RecordCodec.decode(RankMap.class, bytes)).isNotSameAs(map).isEqualTo(map);
    return bytes;
  }
}
