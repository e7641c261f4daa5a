package org.jmpirun.tuning.translate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeMap;

/** Reads a rules file and looks calls up in it, as Open MPI does. */
final class OpenMpiRulesFile {
  /** Algorithm 0 is the library's own choice. */
  record Choice(int algorithm, int fanout, long segment) {}

  private final Map<Integer, NavigableMap<Integer, NavigableMap<Long, Choice>>> rules =
      new HashMap<>();

  private OpenMpiRulesFile(Scanner numbers) {
    for (int collectives = numbers.nextInt(); collectives > 0; collectives--) {
      NavigableMap<Integer, NavigableMap<Long, Choice>> blocks = new TreeMap<>();
      rules.put(numbers.nextInt(), blocks);
      for (int left = numbers.nextInt(); left > 0; left--) {
        int ranks = numbers.nextInt();
        assertThat(blocks.ceilingKey(ranks)).as("an earlier block for more ranks").isNull();
        blocks.put(ranks, bands(numbers));
      }
    }
    assertThat(numbers.hasNext()).isFalse();
  }

  static OpenMpiRulesFile of(Translation translation) {
    return new OpenMpiRulesFile(new Scanner(translation.openMpiRules().orElse("0")));
  }

  Set<Integer> collectives() {
    return rules.keySet();
  }

  Choice choice(int collective, int ranks, long bytes) {
    NavigableMap<Integer, NavigableMap<Long, Choice>> blocks = rules.get(collective);
    return blocks == null
        ? new Choice(0, 0, 0)
        : blocks.floorEntry(ranks).getValue().floorEntry(bytes).getValue();
  }

  private static NavigableMap<Long, Choice> bands(Scanner numbers) {
    NavigableMap<Long, Choice> bands = new TreeMap<>();
    for (int left = numbers.nextInt(); left > 0; left--) {
      long bytes = numbers.nextLong();
      assertThat(bands.ceilingKey(bytes)).as("an earlier rule for more bytes").isNull();
      bands.put(bytes, new Choice(numbers.nextInt(), numbers.nextInt(), numbers.nextLong()));
    }
    assertThat(bands.firstKey()).isZero();
    return bands;
  }
}
