package org.jmpirun.tuning.safety;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;

/** A promise that the user makes about the program of one launch. No file can make it. */
public enum Assumption {
  /**
   * Every reduction's operation is commutative, and its datatype's data starts at the buffer's
   * address. Predefined operations are all so. Rings need both.
   */
  COMMUTATIVE,
  /** All ranks describe a collective's data with the same count and the same datatype. */
  LIKE_DATATYPES;

  /**
   * Reads lists such as {@code commutative,like-datatypes}.
   *
   * @param source the option or variable that held them
   * @throws Refusal if a word is no promise that we know
   */
  public static Set<Assumption> parse(List<String> lists, String source) {
    Set<Assumption> promised = EnumSet.noneOf(Assumption.class);
    StringTokenizer words = new StringTokenizer(String.join(",", lists), ", \t\r\n");
    while (words.hasMoreTokens()) {
      promised.add(named(words.nextToken(), source));
    }
    return Collections.unmodifiableSet(promised);
  }

  /** Its spelling after {@code --assume}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static Assumption named(String word, String source) {
    List<String> known = Stream.of(values()).map(Assumption::toString).toList();
    int index = known.indexOf(word.toLowerCase(Locale.ROOT).replace('_', '-'));
    if (index < 0) {
      throw Refusal.badInput(
          (source + ": unknown promise \"" + word + "\"." + Spelling.didYouMean(word, known))
              + (" The choices are " + String.join(", ", known) + "."));
    }
    return values()[index];
  }
}
