package org.jmpirun.launcher.placement;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * The value of an option or variable that is words joined by colons, in either letter case.
 *
 * @param subject how messages introduce the value, such as {@code "--map-by "}
 * @param accepted the forms to offer when the value is wrong
 */
record PlacementValue(String subject, String text, String accepted) {
  List<String> words() {
    return Arrays.stream(text.toLowerCase(Locale.ROOT).split(":", -1)).map(String::strip).toList();
  }

  int count(String word) {
    int count = NumberUtils.toInt(word, 0);
    if (count < 1) {
      throw refuse("\"" + word + "\" is not a count of 1 or more");
    }
    return count;
  }

  TopologyLevel level(String word) {
    return TopologyLevel.named(word).orElseThrow(() -> unknown(word));
  }

  Refusal unknown(String word) {
    return refuse("\"" + word + "\" is not understood here");
  }

  Refusal refuse(String cause) {
    return Refusal.badInput(subject + text + ": " + cause + ". Use " + accepted + ".");
  }
}
