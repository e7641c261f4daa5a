package org.jmpirun.launcher.wireup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ProcessMappingTest {
  private static final int ROOM = 1023;

  @Property(seed = "1")
  void readingItBackGivesEveryRanksHostNumberedWithoutGaps(
      @ForAll @Size(min = 1, max = 40) List<@IntRange(max = 3) Integer> layout) {
    String mapping = mapping(layout.stream().mapToInt(host -> host)).orElseThrow();

    List<Integer> period = new ArrayList<>();
    Matcher block = Pattern.compile("\\((\\d+),(\\d+),(\\d+)\\)").matcher(mapping);
    while (block.find()) {
      for (int i = 0; i < Integer.parseInt(block.group(2)); i++) {
        int host = Integer.parseInt(block.group(1)) + i;
        period.addAll(Collections.nCopies(Integer.parseInt(block.group(3)), host));
      }
    }
    List<Integer> used = layout.stream().distinct().sorted().toList();
    assertThat(IntStream.range(0, layout.size()).map(rank -> period.get(rank % period.size())))
        .isEqualTo(layout.stream().map(used::indexOf).toList());
  }

  @Test
  void regularLayoutsOfAnySizeAreOneBlock() {
    assertThat(mapping(IntStream.range(0, 1_000_000).map(rank -> rank / 100)))
        .hasValue("(vector,(0,10000,100))");
    assertThat(mapping(IntStream.range(0, 1_000_000).map(rank -> rank % 999)))
        .hasValue("(vector,(0,999,1))");
  }

  @Test
  void aLayoutTooIrregularToFitHasNone() {
    assertThat(mapping(new Random(1).ints(5000, 0, 50))).isEmpty();
  }

  private static Optional<String> mapping(IntStream hostOfRank) {
    return ProcessMapping.of(new World(RecordingOutbox.world(hostOfRank.toArray())), ROOM);
  }
}
