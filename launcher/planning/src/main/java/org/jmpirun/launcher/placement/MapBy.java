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
import org.jmpirun.base.Refusal;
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
 * @param device Hydra's mapping by devices
 * @param distDevice the network card that {@code dist} names
 */
public record MapBy(
    HostOrder hostOrder,
    TopologyLevel level,
    OptionalInt ranksPerObject,
    OptionalInt width,
    OptionalInt stride,
    Optional<String> cores,
    Optional<String> file,
    Optional<DeviceBinding> device,
    Optional<String> distDevice,
    Set<Modifier> modifiers) {
  static final MapBy DEFAULT = byDefault(Optional.empty());

  private static final String ACCEPTED =
      "slot, node, socket, numa, l3cache, core, hwthread, dist, seq, rankfile:FILE=path, pe-list=LIST or"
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
    PINNED_TO_LIST,
    /** No word: under the policy {@code dist}, ranks fill the NUMA nodes nearest to a card. */
    BY_DISTANCE
  }

  private static MapBy byDefault(Optional<DeviceBinding> device) {
    return new MapBy(
        HostOrder.DEFAULT,
        TopologyLevel.HOST,
        OptionalInt.empty(),
        OptionalInt.empty(),
        OptionalInt.empty(),
        Optional.empty(),
        Optional.empty(),
        device,
        Optional.empty(),
        Set.of());
  }

  public static MapBy parse(String text) {
    PlacementValue value = new PlacementValue("--map-by ", text, ACCEPTED);
    Optional<DeviceBinding> device = DeviceBinding.parse(value);
    if (device.isPresent()) {
      return byDefault(device);
    }
    // Open MPI's releases have written dist:mlx5_0, dist:device=mlx5_0 and dist,span.
    Matcher dist =
        Pattern.compile(
                "(?i)\\s*dist(?::(?:device=)?(auto|[a-z][\\w.-]*[0-9][\\w.-]*)(?::[0-9]+)?(?![^:,]))?(?:[:,](.*))?")
            .matcher(text);
    return dist.matches()
        ? parse(value, "numa" + (dist.group(2) == null ? "" : ":" + dist.group(2)))
            .byDistanceFrom(Optional.ofNullable(dist.group(1)))
        : parse(value, text);
  }

  private MapBy byDistanceFrom(Optional<String> card) {
    Set<Modifier> more = EnumSet.of(Modifier.BY_DISTANCE);
    more.addAll(modifiers);
    return new MapBy(
        hostOrder, level, ranksPerObject, width, stride, cores, file, device, card, more);
  }

  /** With this card for {@code dist}, unless the value names its own. */
  MapBy withDistDevice(Optional<String> card) {
    if (!has(Modifier.BY_DISTANCE) || distDevice.isPresent()) {
      return this;
    }
    if (card.isEmpty()) {
      throw Refusal.badInput(
          "--map-by dist needs a network card. Name one, as in dist:mlx5_0, or write dist:auto.");
    }
    return byDistanceFrom(card);
  }

  private static MapBy parse(PlacementValue value, String text) {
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
        orderOf(policy),
        level,
        perObject,
        width(rest, value),
        stride,
        cores,
        file,
        Optional.empty(),
        Optional.empty(),
        modifiers);
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  /** Whether it says anything about where ranks lie within a host. */
  boolean placesWithinHosts() {
    return level != TopologyLevel.HOST || width.isPresent();
  }

  MapBy over(TopologyLevel objects) {
    return new MapBy(
        hostOrder,
        objects,
        ranksPerObject,
        width,
        stride,
        cores,
        file,
        device,
        distDevice,
        modifiers);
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
        EnumSet.complementOf(EnumSet.of(Modifier.PINNED_TO_LIST, Modifier.BY_DISTANCE)).stream()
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
