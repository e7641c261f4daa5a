package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * The value of {@code --map-by}.
 *
 * @param level the objects of a host that its ranks are distributed over
 * @param ranksPerObject the N of {@code ppr:N:OBJECT}
 * @param width the n of {@code PE=n}
 * @param stride the n of Hydra's {@code OBJECT:n}
 * @param cores the list of {@code PE-LIST=}
 * @param file the path of {@code FILE=}
 */
public record MapBy(
    HostOrder hostOrder,
    TopologyLevel level,
    OptionalInt ranksPerObject,
    OptionalInt width,
    OptionalInt stride,
    Optional<String> cores,
    Optional<String> file,
    Set<Modifier> modifiers) {
  static final MapBy DEFAULT =
      new MapBy(
          HostOrder.DEFAULT,
          TopologyLevel.HOST,
          OptionalInt.empty(),
          OptionalInt.empty(),
          OptionalInt.empty(),
          Optional.empty(),
          Optional.empty(),
          Set.of());

  private static final String ACCEPTED =
      "slot, node, socket, numa, l3cache, core, hwthread, seq, rankfile:FILE=path, pe-list=LIST or"
          + " ppr:N:OBJECT, with :PE=n for n cores a rank";

  /** How ranks are distributed over hosts. */
  public enum HostOrder {
    DEFAULT,
    FILL,
    CYCLIC,
    /** One rank for each line of a host file. */
    SEQUENCE,
    RANK_FILE
  }

  /** Open MPI's words after the policy. */
  public enum Modifier {
    OVERSUBSCRIBE,
    NOOVERSUBSCRIBE,
    SPAN,
    HWTCPUS,
    CORECPUS,
    NOLOCAL,
    ORDERED,
    REPORT,
    DISPLAY,
    INHERIT,
    NOINHERIT,
    /** No word: {@code pe-list=} is the policy itself, so ranks are pinned to its cores. */
    PINNED_TO_LIST
  }

  public static MapBy parse(String text) {
    PlacementValue value = new PlacementValue("--map-by ", text, ACCEPTED);
    // These two values keep their letter case and their commas.
    Optional<String> file = assigned("file", "[^:]+", text);
    Optional<String> cores = assigned("pe-list", "[-0-9,]*[0-9]", text);
    List<String> words =
        new ArrayList<>(
            PlacementValue.wordsOf(
                text.replaceFirst("(?i):\\s*file=[^:]+", "")
                    .replaceFirst("(?i)pe-list=[-0-9,]*[0-9]", "pe-list=")));
    String policy =
        PlacementValue.inFull(words.removeFirst(), "slot", "node", "seq", "rankfile", "ppr");
    if (text.isBlank()) {
      throw value.refuse("the value is empty");
    }
    OptionalInt perObject = OptionalInt.empty();
    OptionalInt stride = OptionalInt.empty();
    TopologyLevel level = TopologyLevel.HOST;
    if (policy.equals("ppr")) {
      if (words.size() < 2) {
        throw value.refuse("ppr needs a count and an object");
      }
      perObject = OptionalInt.of(value.count(words.removeFirst()));
      level = value.level(words.removeFirst());
    } else if (!List.of("", "slot", "node", "seq", "rankfile", "pe-list=").contains(policy)) {
      level = value.level(policy);
      if (!words.isEmpty() && StringUtils.isNumeric(words.getFirst())) {
        stride = OptionalInt.of(value.count(words.removeFirst()));
      }
    }
    // Open MPI 4 joins modifiers with commas, Open MPI 5 with colons.
    List<String> rest = words.stream().flatMap(word -> Stream.of(word.split(",", -1))).toList();
    Set<Modifier> modifiers = modifiers(rest, value, cores.isPresent());
    if (level == TopologyLevel.THREAD) {
      modifiers.add(Modifier.HWTCPUS);
    }
    if (policy.equals("pe-list=")) {
      if (cores.isEmpty()) {
        throw value.refuse("pe-list needs a list of cores");
      }

      modifiers.add(Modifier.PINNED_TO_LIST);
    }
    return new MapBy(
        orderOf(policy), level, perObject, width(rest, value), stride, cores, file, modifiers);
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  /** Whether it says anything about where ranks lie within a host. */
  boolean placesWithinHosts() {
    return level != TopologyLevel.HOST || width.isPresent();
  }

  MapBy over(TopologyLevel objects) {
    return new MapBy(hostOrder, objects, ranksPerObject, width, stride, cores, file, modifiers);
  }

  /**
   * What ranks are bound to without {@code --bind-to}: as in Open MPI, the object that is named.
   */
  Optional<TopologyLevel> impliedBinding() {
    return Optional.of(level).filter(object -> object != TopologyLevel.HOST);
  }

  private static HostOrder orderOf(String policy) {
    return switch (policy) {
      case "" -> HostOrder.DEFAULT;
      case "node" -> HostOrder.CYCLIC;
      case "seq" -> HostOrder.SEQUENCE;
      case "rankfile" -> HostOrder.RANK_FILE;
      default -> HostOrder.FILL;
    };
  }

  private static Optional<String> assigned(String key, String valuePattern, String text) {
    Matcher match = Pattern.compile("(?i)\\b" + key + "=(" + valuePattern + ")").matcher(text);
    return match.find() ? Optional.of(match.group(1)) : Optional.empty();
  }

  private static OptionalInt width(List<String> words, PlacementValue value) {
    return words.stream()
        .filter(word -> word.startsWith("pe="))
        .mapToInt(word -> value.count(word.substring("pe=".length())))
        .reduce((_, last) -> last);
  }

  private static Set<Modifier> modifiers(
      List<String> words, PlacementValue value, boolean hasCores) {
    List<String> names =
        EnumSet.complementOf(EnumSet.of(Modifier.PINNED_TO_LIST)).stream()
            .map(Modifier::name)
            .toList();
    Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
    for (String word : words) {
      if (!word.startsWith("pe=") && !(hasCores && word.equals("pe-list="))) {
        modifiers.add(
            Spelling.unabbreviated(word.toUpperCase(Locale.ROOT), names)
                .map(Modifier::valueOf)
                .orElseThrow(() -> value.unknown(word)));
      }
    }
    return modifiers;
  }
}
