package org.jmpirun.launcher.placement;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * The value of {@code --map-by}.
 *
 * @param level the objects of a host that its ranks are distributed over
 * @param ranksPerObject the N of {@code ppr:N:OBJECT}
 * @param width the n of {@code PE=n}
 */
record MapBy(
    HostOrder hostOrder,
    TopologyLevel level,
    OptionalInt ranksPerObject,
    OptionalInt width,
    Set<Modifier> modifiers) {

  static final MapBy DEFAULT =
      new MapBy(
          HostOrder.DEFAULT,
          TopologyLevel.HOST,
          OptionalInt.empty(),
          OptionalInt.empty(),
          Set.of());

  private static final String ACCEPTED =
      "slot, node, socket, numa, l3cache, core, hwthread or ppr:N:OBJECT, with :PE=n for n cores"
          + " a rank";

  /** How ranks are distributed over hosts. */
  enum HostOrder {
    DEFAULT,
    FILL,
    CYCLIC
  }

  /** Open MPI's words after the policy. */
  enum Modifier {
    OVERSUBSCRIBE,
    NOOVERSUBSCRIBE,
    SPAN,
    HWTCPUS,
    CORECPUS
  }

  static MapBy parse(String text) {
    PlacementValue value = new PlacementValue("--map-by ", text, ACCEPTED);
    List<String> words = value.words();
    String policy = words.getFirst();
    List<String> rest = words.subList(1, words.size());
    OptionalInt none = OptionalInt.empty();
    return switch (policy) {
      case "" ->
          modified(HostOrder.DEFAULT, TopologyLevel.HOST, none, value, requireSome(rest, value));
      case "slot" -> modified(HostOrder.FILL, TopologyLevel.HOST, none, value, rest);
      case "node" -> modified(HostOrder.CYCLIC, TopologyLevel.HOST, none, value, rest);
      case "ppr" -> perObject(value, rest);
      default -> modified(HostOrder.FILL, value.level(policy), none, value, rest);
    };
  }

  /** Whether it says anything about where ranks lie within a host. */
  boolean placesWithinHosts() {
    return level != TopologyLevel.HOST || width.isPresent();
  }

  /**
   * The CPUs of each object that gets ranks. Mapping by core just fills the host's cores in order.
   */
  List<List<Cpu>> objects(List<Cpu> cpus) {
    return (level == TopologyLevel.CORE && ranksPerObject.isEmpty() ? TopologyLevel.HOST : level)
        .group(cpus);
  }

  /**
   * What ranks are bound to without {@code --bind-to}: as in Open MPI, the object that is named.
   */
  Optional<TopologyLevel> impliedBinding() {
    return Optional.of(level).filter(object -> object != TopologyLevel.HOST);
  }

  private static List<String> requireSome(List<String> modifiers, PlacementValue value) {
    if (modifiers.isEmpty()) {
      throw value.refuse("the value is empty");
    }
    return modifiers;
  }

  private static MapBy perObject(PlacementValue value, List<String> words) {
    if (words.size() < 2) {
      throw value.refuse("ppr needs a count and an object");
    }
    OptionalInt count = OptionalInt.of(value.count(words.getFirst()));
    List<String> rest = words.subList(2, words.size());
    return modified(HostOrder.FILL, value.level(words.get(1)), count, value, rest);
  }

  private static MapBy modified(
      HostOrder order,
      TopologyLevel level,
      OptionalInt perObject,
      PlacementValue value,
      List<String> words) {
    OptionalInt width = OptionalInt.empty();
    Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
    // Open MPI 4 joins modifiers with commas, Open MPI 5 with colons.
    for (String word : words.stream().flatMap(w -> Arrays.stream(w.split(",", -1))).toList()) {
      if (word.startsWith("pe=")) {
        width = OptionalInt.of(value.count(word.substring("pe=".length())));
      } else {
        modifiers.add(
            Arrays.stream(Modifier.values())
                .filter(modifier -> modifier.name().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> value.unknown(word)));
      }
    }
    if (level == TopologyLevel.THREAD) {
      modifiers.add(Modifier.HWTCPUS);
    }
    return new MapBy(order, level, perObject, width, modifiers);
  }
}
