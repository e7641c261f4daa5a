package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a host starts a Java rank.
 *
 * @param options the JVM options that come before the user's
 * @param libraries the class path entries that come before the user's
 * @param aotCache a cache made for this JVM and these libraries
 * @param rankOptions the user's {@code -J} options in which {@code %r} stands for the rank
 */
public record JavaPlan(
    String executable,
    List<String> options,
    List<String> libraries,
    Optional<String> aotCache,
    List<String> rankOptions) {

  /** Fills a rank in: in its arguments, and in the variable that gives a script's JVM options. */
  public void fillInRank(int rank, List<String> arguments, Map<String, String> environment) {
    if (rankOptions.isEmpty()) {
      return;
    }
    arguments.replaceAll(word -> rankOptions.contains(word) ? withRank(word, rank) : word);
    Pattern inLine =
        Pattern.compile(
            rankOptions.stream()
                .map(option -> Pattern.quote(JavaRanks.quoted(option)))
                .collect(Collectors.joining("|", "(?<!\\S)(", ")(?!\\S)")));
    environment.computeIfPresent(
        "JDK_JAVA_OPTIONS",
        (_, line) ->
            inLine
                .matcher(line)
                .replaceAll(option -> Matcher.quoteReplacement(withRank(option.group(), rank))));
  }

  /** Any other percent sign stays, since the JVM has patterns of its own, such as {@code %p}. */
  private static String withRank(String option, int rank) {
    return option.replaceAll("(?<!%)%r", Integer.toString(rank)).replace("%%r", "%r");
  }
}
