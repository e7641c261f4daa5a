package org.jmpirun.tuning.file;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import org.jmpirun.base.IniFile;
import org.jmpirun.base.IniFile.Entry;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;

/** Reads one {@code rule = RANKS BYTES ALGORITHM [OPTION=VALUE...]} line. */
record RuleParser(IniFile file, Entry entry, TunedCollective collective) {
  private static final String SEGMENT = "segment";
  private static final String FANOUT = "fanout";

  /** Open MPI's trees hold no more children. */
  private static final int WIDEST_FANOUT = 32;

  Rule parse() {
    StringTokenizer words = new StringTokenizer(entry.value().toLowerCase(Locale.ROOT));
    if (!entry.key().equals("rule") || words.countTokens() < 3) {
      throw refusal("expected rule = RANKS BYTES ALGORITHM, such as rule = 2-64 0-16K linear.");
    }
    Range ranks = range(words.nextToken(), "ranks, such as 8, 2-64 or *");
    Range bytes = range(words.nextToken(), "bytes, such as 0-16K, 1M- or *");
    String algorithm = algorithm(words.nextToken());
    Map<String, Long> options = new HashMap<>();
    while (words.hasMoreTokens()) {
      addOption(words.nextToken(), options);
    }
    if (collective == TunedCollective.BARRIER && !bytes.equals(Range.ANY)) {
      throw refusal("a barrier carries no bytes. Write * for the bytes.");
    }
    long segment = options.getOrDefault(SEGMENT, 0L);
    return new Rule(collective, ranks, bytes, algorithm, segment, options.getOrDefault(FANOUT, 0L));
  }

  private Range range(String word, String expected) {
    return Range.parse(word)
        .orElseThrow(() -> refusal("\"" + word + "\" is not a range of " + expected + "."));
  }

  private String algorithm(String word) {
    List<String> known = new ArrayList<>(collective.algorithms());
    known.add(Rule.DEFAULT);
    if (!known.contains(word)) {
      throw refusal(
          ("unknown " + collective + " algorithm \"" + word + "\".")
              + Spelling.didYouMean(word, known)
              + (" The choices are " + String.join(", ", known) + "."));
    }
    return word;
  }

  private void addOption(String word, Map<String, Long> options) {
    String[] parts = word.split("=", 2);
    long value = Sizes.parse(parts[parts.length - 1]).orElse(0);
    long most =
        switch (parts[0]) {
          case SEGMENT -> 1 << 30;
          case FANOUT -> WIDEST_FANOUT;
          default -> 0;
        };
    if (value < 1 || value > most || options.put(parts[0], value) != null) {
      throw refusal(
          "bad option \""
              + word
              + "\". A rule takes segment=1 to 1G and fanout=1 to 32, once each.");
    }
  }

  private Refusal refusal(String problem) {
    return file.refusal(entry.line(), problem);
  }
}
