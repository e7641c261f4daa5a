package org.jmpirun.launcher.placement;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * The value of an option or variable that is words joined by colons, in either letter case.
 *
 * @param subject how messages introduce the value, such as {@code "--map-by "}
 * @param accepted the forms to offer when the value is wrong
 */
record PlacementValue(String subject, String text, String accepted) {
  private static final List<String> OBJECTS =
      List.of("hwthread", "core", "l1cache", "l2cache", "l3cache", "numa", "socket", "package");

  List<String> words() {
    return wordsOf(text);
  }

  static List<String> wordsOf(String text) {
    return Arrays.stream(text.toLowerCase(Locale.ROOT).split(":", -1)).map(String::strip).toList();
  }

  /** Open MPI takes the start of a word for the word: one of these, or the name of an object. */
  static String inFull(String word, String... keywords) {
    List<String> names = Stream.concat(OBJECTS.stream(), Stream.of(keywords)).toList();
    return TopologyLevel.named(word).isPresent()
        ? word
        : Spelling.unabbreviated(word, names).orElse(word);
  }

  int count(String word) {
    int count = NumberUtils.toInt(word, 0);
    if (count < 1) {
      throw refuse("\"" + word + "\" is not a count of 1 or more");
    }
    return count;
  }

  TopologyLevel level(String word) {
    return TopologyLevel.named(inFull(word)).orElseThrow(() -> unknown(word));
  }

  Refusal unknown(String word) {
    return refuse("\"" + word + "\" is not understood here");
  }

  Refusal refuse(String cause) {
    return Refusal.badInput(subject + text + ": " + cause + ". Use " + accepted + ".");
  }
}
