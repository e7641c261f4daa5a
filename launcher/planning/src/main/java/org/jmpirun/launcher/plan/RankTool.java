package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.model.RankSet;

/**
 * A command that some ranks run under, as Intel MPI's {@code -gtool} gives it.
 *
 * @param wholeHosts whether the other ranks on those ranks' hosts run under it too
 * @param platform the CPU, such as skx, that a host must have for this to apply
 */
public record RankTool(
    List<String> words, RankSet ranks, boolean wholeHosts, Optional<String> platform) {
  /**
   * Reads {@code COMMAND:RANKS[=MODE][@ARCH]}. The command is cut at blanks, and quotes are plain
   * text.
   *
   * @param origin where the text is from, for messages
   */
  public static RankTool parse(String text, String origin) {
    int colon = text.lastIndexOf(':');
    String[] where = text.substring(colon + 1).toLowerCase(Locale.ROOT).split("@", 2);
    Optional<String> platform =
        where.length == 2 ? Optional.of(where[1].strip()) : Optional.empty();
    String[] target = where[0].split("=", 2);
    List<String> words =
        List.of(StringUtils.split(text.substring(0, Math.max(0, colon)), " \t\u00A0"));
    List<String> modes = List.of(StringUtils.split(target.length == 2 ? target[1] : "", ", "));
    Optional<RankSet> ranks = RankSet.parse(target[0]);
    if (modes.contains("attach")) {
      throw Refusal.badInput(
          origin + ": a tool cannot be attached. Drop =attach to start the ranks under it.");
    }
    if (words.isEmpty()
        || ranks.isEmpty()
        || platform.filter(name -> !name.matches("[\\w-]+")).isPresent()
        || !List.of("exclusive", "node-wide").containsAll(modes)) {
      throw Refusal.badInput(
          "%s: \"%s\" is not understood. Write a command, a colon and its ranks, as in valgrind -q:0,4-5 or strace:all."
              .formatted(origin, text.strip()));
    }
    return new RankTool(words, ranks.get(), modes.contains("node-wide"), platform);
  }
}
