package org.jmpirun.launcher.compat;

import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.Refusal;

/** Turns other launchers' flags into our own options, as {@link ForeignFlagTable} says. */
public final class ForeignFlags {
  /** Apart, so that a line of our own flags alone doesn't spend 10 ms on reading the table. */
  private static final class Index {
    static final Map<String, ForeignFlag> BY_BARE_NAME = new HashMap<>();

    static {
      for (ForeignFlag flag : ForeignFlagTable.FLAGS) {
        flag.names().forEach(name -> BY_BARE_NAME.put(bare(name), flag));
      }
    }
  }

  private ForeignFlags() {}

  /** Every flag that has a row. */
  public static List<String> names() {
    return ForeignFlagTable.FLAGS.stream().flatMap(flag -> flag.names().stream()).toList();
  }

  /** A flag without its dashes, since any flag takes one or two. */
  public static String bare(String flag) {
    return flag.substring(flag.startsWith("--") ? 2 : 1);
  }

  /**
   * Rewrites a flag, and takes its values off the words that follow it.
   *
   * @return empty, with no word taken, if the flag is ours or nobody's
   * @throws Refusal if we have no such feature, or a value is missing
   */
  public static Optional<List<Rewrite>> rewrite(
      String typed, Deque<String> following, Consumer<String> notices) {

    return Optional.ofNullable(Index.BY_BARE_NAME.get(bare(typed)))
        .flatMap(flag -> apply(flag, typed, following, notices));
  }

  private static Optional<List<Rewrite>> apply(
      ForeignFlag flag, String typed, Deque<String> following, Consumer<String> notices) {
    if (following.size() < flag.values().size()) {
      throw Refusal.badInput(
          typed + " needs a value: " + typed + " " + String.join(" ", flag.values()));
    }
    return switch (flag.treatment()) {
      case TAKEN ->
          Optional.of(
              List.of(
                  new Rewrite(
                      typed,
                      "",
                      flag.filledIn(
                          flag.values().stream()
                              .map(_ -> following.pop())
                              .toArray(String[]::new)))));
      case DEPENDS ->
          AmbiguousFlags.settle(bare(flag.names().getFirst()), typed, following, notices);
      case IGNORED -> {
        flag.values().forEach(_ -> following.pop());
        yield Optional.of(List.of());
      }
      case NOTED, REFUSED -> throw Refusal.badInput(typed + " is not supported. " + flag.text());
    };
  }
}
