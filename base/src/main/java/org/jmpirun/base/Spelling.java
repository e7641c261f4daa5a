package org.jmpirun.base;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the name that a user probably meant. */
public final class Spelling {
  /** No name of ours is this long, and the distance takes time in proportion to the length. */
  private static final int LONGEST_WORD = 100;

  private Spelling() {}

  /** The known name nearest to the word, unless most of the word would have to change. */
  public static Optional<String> nearest(String word, Collection<String> known) {
    if (word.length() > LONGEST_WORD) {
      return Optional.empty();
    }
    return known.stream()
        .min(Comparator.<String>comparingInt(n -> distance(word, n)).thenComparing(n -> n))
        .filter(name -> distance(word, name) <= Math.max(2, word.length() / 2));
  }

  /** A sentence to append to a message, with its leading blank, or nothing. */
  public static String didYouMean(String word, Collection<String> known) {
    return nearest(word, known).map(name -> " Did you mean " + name + "?").orElse("");
  }

  private static int distance(String a, String b) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT));
  }

  /** The name that the word is, or else the only one that it is the start of. */
  public static Optional<String> unabbreviated(String word, Collection<String> names) {
    List<String> longer = names.stream().filter(name -> name.startsWith(word)).toList();
    if (longer.contains(word)) {
      return Optional.of(word);
    }
    return longer.size() == 1 ? Optional.of(longer.getFirst()) : Optional.empty();
  }
}
