package org.jmpirun.launcher.options;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.compat.ForeignFlags;
import org.jmpirun.launcher.compat.Rewrite;

/**
 * Reads options off a queue of words, in our spellings and in other launchers'. picocli can't: long
 * options take one dash or two, and {@code -genv} takes one value or two.
 */
public final class OptionReader {
  /** Our options that another launcher has too, with a meaning that their value decides. */
  private static final List<Option<?>> SHARED = List.of(ClusterOptions.PREFIX, ReportOptions.DEBUG);

  private final Map<String, Option<?>> byBareName = new HashMap<>();
  private final Consumer<String> notices;

  /** Reads these options, and the other launchers' flags that stand for them. */
  public OptionReader(List<Option<?>> options, Consumer<String> notices) {
    this.notices = notices;
    for (Option<?> option : options) {
      option.names().forEach(name -> byBareName.put(ForeignFlags.bare(name), option));
    }
  }

  /**
   * Takes the first word, which starts with a dash, and its values.
   *
   * @param place see {@link Origin}
   * @return what it sets: nothing if it is ignored, and several settings for some flags
   */
  public List<Setting> read(Deque<String> words, String place) {
    return read(words, spelling -> Origin.typed(spelling, place));
  }

  /** Reads the options that something else, such as a parameter, stands for. */
  List<Setting> readAs(Origin origin, List<String> words) {
    return reread(List.of(new Rewrite(origin.spelling(), "", words)), _ -> origin);
  }

  private List<Setting> read(Deque<String> words, Function<String, Origin> originOf) {
    String word = words.pop();
    if (isJvmOption(word)) {
      word = "-J" + word;
    }
    // -J is the one option whose value may follow it with nothing in between.
    String[] parts =
        (word.startsWith("-J") && word.length() > 2 && word.charAt(2) != '='
                ? "-J=" + word.substring(2)
                : word)
            .split("=", 2);
    String typed = parts[0];
    Option<?> option = byBareName.get(ForeignFlags.bare(typed));
    int following = words.size();
    if (parts.length == 2) {
      words.push(parts[1]);
    }

    Optional<List<Rewrite>> rewrites =
        option == null || SHARED.contains(option)
            ? ForeignFlags.rewrite(typed, words, notices)
            : Optional.empty();
    if (rewrites.isPresent()) {
      if (words.size() > following) {
        throw Refusal.badInput(
            originOf.apply(typed) + " takes no value. Leave out \"=" + words.pop() + "\".");
      }
      return reread(rewrites.get(), originOf);
    }
    if (option == null) {
      throw unknown(typed, originOf.apply(typed));
    }
    if (option.arity() == 0 && parts.length == 1) {
      words.push("true");
    }
    return values(option, typed, words, originOf.apply(typed));
  }

  /** mpjrun.sh takes these as java does. Intel MPI's -DAPL is no property. */
  private static boolean isJvmOption(String word) {
    return word.length() > 2
        && (word.startsWith("-X")
            || (word.startsWith("-D") && !word.equals("-DAPL"))
            || word.equals("-ea"));
  }

  /** The settings keep the origin of the flag that was typed, not of what it became. */
  private List<Setting> reread(List<Rewrite> rewrites, Function<String, Origin> originOf) {
    List<Setting> settings = new ArrayList<>();
    for (Rewrite rewrite : rewrites) {
      Origin origin =
          rewrite.place().isEmpty()
              ? originOf.apply(rewrite.spelling())
              : Origin.typed(rewrite.spelling(), rewrite.place());
      for (Deque<String> words = new ArrayDeque<>(rewrite.words()); !words.isEmpty(); ) {
        settings.addAll(read(words, _ -> origin));
      }
    }
    return settings;
  }

  private static List<Setting> values(
      Option<?> option, String typed, Deque<String> words, Origin origin) {
    String name = "--" + ForeignFlags.bare(typed);
    List<Setting> settings = new ArrayList<>();
    do {
      String text = value(option, words, origin);
      if (option.arity() == 2 || (option.takesTwoWordsAfter(name) && !text.contains("="))) {
        text += "=" + value(option, words, origin);
      }
      Setting setting = new Setting(option, text, origin, option.scopeUnder(name));
      var _ = option.type().read(setting);
      settings.add(setting);
    } while (option.takesAllThatFollows() && !words.isEmpty());
    return settings;
  }

  private static String value(Option<?> option, Deque<String> words, Origin origin) {
    if (words.isEmpty()) {
      throw Refusal.badInput(
          origin + " needs a value: " + origin.spelling() + " " + option.valueLabel());
    }
    return words.pop();
  }

  private Refusal unknown(String typed, Origin origin) {
    if (LaunchOptions.ALL.stream()
        .flatMap(option -> option.names().stream())
        .anyMatch(name -> ForeignFlags.bare(name).equals(ForeignFlags.bare(typed)))) {
      return Refusal.badInput(origin + " is for jmpirun, not for this command. See --help.");
    }
    Set<String> known = new TreeSet<>(ForeignFlags.names());
    byBareName.values().forEach(option -> known.addAll(option.names()));
    String asLong = typed.startsWith("--") || typed.length() <= 3 ? typed : "-" + typed;
    return Refusal.badInput(
        "unknown option " + origin + "." + Spelling.didYouMean(asLong, known) + " See --help.");
  }
}
