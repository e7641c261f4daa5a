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
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.compat.ForeignOptions;
import org.jmpirun.launcher.compat.Rewrite;

/**
 * Cuts an mpirun-style command line into its programs, and respells each one's options the plain
 * way. This takes what picocli can't: long options with one dash, {@code -genv} with one value or
 * two, and other launchers' flags.
 */
public final class CommandWords {
  private static final String SEPARATOR = ":";
  private static final Set<String> STANDARD = Set.of("-h", "--help", "-V", "--version");
  static final Set<String> SHARED = Set.of("--debug", "--mca", "--prefix");
  private static final Map<String, Option> BY_NAME = new HashMap<>();

  static {
    for (Option option : Option.values()) {
      for (String name : option.names()) {
        BY_NAME.put(name, option);
      }
    }
  }

  private final Deque<String> rest;
  private final Set<String> otherOptions;
  private final Consumer<String> notices;

  private CommandWords(List<String> words, Set<String> otherOptions, Consumer<String> notices) {
    this.otherOptions = otherOptions;
    rest = new ArrayDeque<>(words);
    this.notices = notices;
  }

  /** The words between two colons. */
  public record Segment(List<String> options, List<String> program) {
    /**
     * What the options set, or empty if they ask for help or the version. A launch does without
     * picocli: its classes are too old for the ahead-of-time cache, and take 150 ms to load.
     */
    public Optional<List<Setting>> settings() {
      List<Setting> settings = new ArrayList<>();
      int next = 0;
      while (next < options.size()) {
        String[] flag = options.get(next++).split("=", 2);
        Option option = BY_NAME.get(flag[0]);
        if (option == null) {
          return Optional.empty();
        }
        String value = String.join("=", options.subList(next, next + option.arity()));
        next += option.arity();
        String state = flag.length > 1 ? flag[1] : "true";
        String source = option == Option.EXPORT ? flag[0] : option.flag();
        settings.add(new Setting(option, option.arity() > 0 ? value : state, source));
      }
      return Optional.of(settings);
    }
  }

  public static List<Segment> split(List<String> words, Consumer<String> notices) {
    CommandWords line = new CommandWords(words, STANDARD, notices);
    List<Segment> segments = new ArrayList<>();
    do {
      segments.add(new Segment(line.options(), line.program()));
    } while (line.rest.poll() != null);
    return segments;
  }

  /**
   * The options that the words start with, and all that follows them.
   *
   * @param otherOptions what else the command takes, to suggest for a misspelt option
   */
  static Segment leading(List<String> words, Set<String> otherOptions, Consumer<String> notices) {
    CommandWords line = new CommandWords(words, otherOptions, notices);
    return new Segment(line.options(), List.copyOf(line.rest));
  }

  private List<String> options() {
    List<String> options = new ArrayList<>();
    while (!rest.isEmpty() && rest.getFirst().startsWith("-")) {
      if (rest.getFirst().equals("--")) {
        rest.pop();
        break;
      }
      options.addAll(foreignOption().orElseGet(this::ownOption));
    }
    return options;
  }

  private List<String> program() {
    List<String> program = new ArrayList<>();
    while (!rest.isEmpty() && !rest.getFirst().equals(SEPARATOR)) {
      program.add(rest.pop());
    }
    return program;
  }

  private Optional<List<String>> foreignOption() {
    String word = rest.getFirst();
    if ((BY_NAME.containsKey(word) || BY_NAME.containsKey("-" + word)) && !isShared(word)) {
      return Optional.empty();
    }
    Optional<Rewrite> rewrite = ForeignOptions.rewrite(List.copyOf(rest));
    if (rewrite.isEmpty()) {
      return Optional.empty();
    }
    rewrite.get().notice().ifPresent(notices);
    for (int i = 0; i < rewrite.get().wordsTaken(); i++) {
      rest.pop();
    }
    CommandWords ours = new CommandWords(rewrite.get().words(), otherOptions, notices);
    List<String> options = new ArrayList<>();
    while (!ours.rest.isEmpty()) {
      options.addAll(ours.ownOption());
    }
    return Optional.of(options);
  }

  /**
   * Whether another launcher gives our option another meaning. Only then is its table read, which
   * takes 13 ms.
   */
  private static boolean isShared(String word) {
    return SHARED.contains(word) || SHARED.contains("-" + word);
  }

  private List<String> ownOption() {
    String word = rest.pop();
    if (word.startsWith("-J") && word.length() > 2) {
      return List.of("-J", word.substring(word.startsWith("-J=") ? 3 : 2));
    }
    int equals = word.indexOf('=');
    String typed = equals < 0 ? word : word.substring(0, equals);
    String name = knownSpelling(typed);
    Option option = BY_NAME.get(name);
    if (option == null || option.arity() == 0) {
      return List.of(name + word.substring(typed.length()));
    }
    if (equals >= 0) {
      rest.push(word.substring(equals + 1));
    }
    String value = value(typed, option);
    if (option == Option.MCA) {
      return List.of(name, value, value(typed, option));
    }
    boolean valueIsApart =
        (name.equals("--genv") || option == Option.PROGRAM_VARIABLE) && !value.contains("=");
    return List.of(name, valueIsApart ? value + "=" + value(typed, option) : value);
  }

  private String knownSpelling(String typed) {
    for (String name : List.of(typed, "-" + typed, typed.substring(1))) {
      if (BY_NAME.containsKey(name) || STANDARD.contains(name)) {
        return name;
      }
    }
    if (typed.equals("-jar") || typed.startsWith("-X") || typed.startsWith("-D")) {
      String cure =
          typed.equals("-jar") ? "name the jar without it" : "put -J in front, as in -J-Xmx2g";
      throw Refusal.badInput(typed + " is an option of java, not of jmpirun: " + cure + ".");
    }
    Set<String> known = new TreeSet<>(BY_NAME.keySet());
    known.addAll(otherOptions);
    known.addAll(ForeignOptions.names());
    String asLong = typed.startsWith("--") || typed.length() <= 3 ? typed : "-" + typed;
    throw Refusal.badInput(
        "unknown option " + typed + "." + Spelling.didYouMean(asLong, known) + " See --help.");
  }

  private String value(String typed, Option option) {
    if (rest.isEmpty()) {
      throw Refusal.badInput(typed + " needs a value: " + typed + " " + option.valueLabel());
    }
    return rest.pop();
  }
}
