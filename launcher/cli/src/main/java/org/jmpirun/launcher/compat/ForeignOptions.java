package org.jmpirun.launcher.compat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.compat.ForeignFlag.Treatment;

/** Turns other launchers' flags into our own options, as {@link ForeignFlagTable} says. */
public final class ForeignOptions {
  private static final List<String> MCA_FLAGS = List.of("mca", "gmca", "omca", "gomca", "prtemca");
  private static final Map<String, ForeignFlag> BY_BARE_NAME = new HashMap<>();

  static {
    for (ForeignFlag flag : ForeignFlagTable.FLAGS) {
      for (String name : flag.names()) {
        BY_BARE_NAME.put(bare(name), flag);
      }
    }
  }

  private ForeignOptions() {}

  /** Every flag that has a row. */
  public static List<String> names() {
    return ForeignFlagTable.FLAGS.stream()
        .flatMap(flag -> flag.names().stream())
        .filter(name -> !name.contains("/"))
        .toList();
  }

  /**
   * Rewrites the flag that the words start with.
   *
   * @return empty if the flag is ours, or nobody's
   * @throws Refusal if we have no such feature, or a value is missing
   */
  public static Optional<Rewrite> rewrite(List<String> words) {
    String[] first = words.getFirst().split("=", 2);
    String typed = first[0];
    String name = bare(typed);
    List<String> following = new ArrayList<>(words.subList(1, Math.min(words.size(), 3)));
    int joined = first.length - 1;
    if (joined > 0) {
      following.addFirst(first[1]);
    }
    int keys = 0;
    if (MCA_FLAGS.contains(name)
        && !following.isEmpty()
        && BY_BARE_NAME.containsKey("mca/" + following.getFirst())) {
      typed += " " + following.getFirst();
      name = "mca/" + following.removeFirst();
      keys = 1;
    }
    ForeignFlag flag = BY_BARE_NAME.get(name);
    if (flag == null) {
      return Optional.empty();
    }
    Optional<Rewrite> rewrite = apply(flag, typed, following);
    if (rewrite.isEmpty()) {
      return rewrite;
    }
    int taken = 1 + keys + rewrite.get().wordsTaken() - joined;
    if (taken == 0) {
      throw Refusal.badInput(typed + " takes no value. Leave out \"=" + first[1] + "\".");
    }
    return Optional.of(new Rewrite(taken, rewrite.get().words(), rewrite.get().notice()));
  }

  /** Here a rewrite counts only the values among the words taken. */
  private static Optional<Rewrite> apply(ForeignFlag flag, String typed, List<String> following) {
    int count = flag.values().size();
    if (following.size() < count) {
      throw Refusal.badInput(
          typed + " needs a value: " + typed + " " + String.join(" ", flag.values()));
    }
    return switch (flag.treatment()) {
      case TAKEN -> Optional.of(new Rewrite(count, ours(flag, following), Optional.empty()));
      case DEPENDS -> AmbiguousFlags.settle(bare(flag.names().getFirst()), typed, following);
      case IGNORED, NOTED ->
          Optional.of(
              new Rewrite(
                  count,
                  List.of(),
                  Optional.of(typed + " is ignored: " + flag.text())
                      .filter(_ -> flag.treatment() == Treatment.NOTED)));
      case REFUSED -> throw Refusal.badInput(typed + " is not supported. " + flag.text());
    };
  }

  private static List<String> ours(ForeignFlag flag, List<String> following) {
    String[] labels = flag.values().toArray(String[]::new);
    String[] values = following.subList(0, labels.length).toArray(String[]::new);
    List<String> words = new ArrayList<>();
    for (String word : StringUtils.split(flag.text())) {
      words.add(StringUtils.replaceEach(word, labels, values));
    }
    return words;
  }

  private static String bare(String name) {
    return name.substring(name.startsWith("--") ? 2 : 1);
  }
}
