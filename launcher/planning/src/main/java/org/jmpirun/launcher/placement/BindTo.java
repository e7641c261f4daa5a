package org.jmpirun.launcher.placement;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * The value of {@code --bind-to}.
 *
 * @param level the kind of object that a rank gets whole; empty for {@code none}
 * @param width the n of Hydra's {@code core:n}
 */
record BindTo(Optional<TopologyLevel> level, OptionalInt width) {
  private static final String ACCEPTED = "core, hwthread, l3cache, numa, socket or none";

  /** Open MPI's; they describe what we do anyway. */
  private static final List<String> MODIFIERS = List.of("overload-allowed", "if-supported");

  static BindTo parse(String text) {
    PlacementValue value = new PlacementValue("--bind-to ", text, ACCEPTED);
    List<String> words = value.words();
    String object = words.getFirst();
    Optional<TopologyLevel> level =
        object.equals("none") ? Optional.empty() : Optional.of(value.level(object));
    boolean countable =
        level.filter(l -> l == TopologyLevel.CORE || l == TopologyLevel.THREAD).isPresent();
    OptionalInt width = OptionalInt.empty();
    for (String word : words.subList(1, words.size())) {
      if (countable && StringUtils.isNumeric(word)) {
        width = OptionalInt.of(value.count(word));
      } else if (!MODIFIERS.containsAll(List.of(word.split(",", -1)))) {
        throw value.unknown(word);
      }
    }
    return new BindTo(level, width);
  }
}
