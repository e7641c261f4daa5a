package org.jmpirun.launcher.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.base.Refusal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankFileTest {
  @Property(seed = "1", tries = 200)
  void linesReadTheSameInAnyOrderAndSpacing(
      @ForAll @IntRange(min = 1, max = 20) int ranks, @ForAll Random random) {
    List<String> blanks = List.of("", " ", "\t", "\u00A0 ");
    List<ListedRank> expected = new ArrayList<>();
    List<String> lines = new ArrayList<>(List.of("", "# a comment"));
    for (int rank = 0; rank < ranks; rank++) {
      String host = "n" + random.nextInt(3);
      String cores = random.nextInt(2) + ":0-" + random.nextInt(9);
      expected.add(new ListedRank(host, Optional.empty(), Optional.of(cores)));
      String line = "_Rank " + rank + "_=_" + host + " SLOT_=_" + cores + "_# why";
      lines.add(line.replace("_", blanks.get(random.nextInt(blanks.size()))));
    }
    Collections.shuffle(lines, random);
    assertThat(RankFile.parse(String.join("\r\n", lines), "f")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "'', f has no line for rank 0",
    "rank 0=a slot=0/rank 2=a slot=1, f has no line for rank 1",
    "rank 0=a slot=0/rank 0=b slot=1, 'f, line 2: rank 0 is listed twice'",
    "a slots=4, is not a rank's line",
    "rank 0=$(id) slot=0, is not a host name",
    "rank 1000000=a slot=0, the limits are"
  })
  void aFaultIsNamed(String text, String message) {
    assertThatThrownBy(() -> RankFile.parse(text.replace('/', '\n'), "f"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }
}
