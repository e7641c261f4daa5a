package org.jmpirun.launcher.plan;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.CpuLists;
import org.jmpirun.launcher.topology.LocalDevice;
import org.jmpirun.launcher.topology.LocalDevice.Kind;
import org.jmpirun.launcher.topology.Topology;

/**
 * The NUMA nodes that ranks take their memory from.
 *
 * @param local the kinds of memory that a rank takes next to its CPUs; none if nodes are listed
 * @param nodes those listed, which have no CPUs here; or else a host's nodes of those kinds
 */
public record MemoryPolicy(Mode mode, List<Kind> local, List<LocalDevice> nodes) {
  /** How pages are spread over the nodes. */
  public enum Mode {
    /** On the first while it has room, then anywhere. */
    PREFERRED,
    /** On the nearest of them, and nowhere else. */
    BIND,
    INTERLEAVE
  }

  /**
   * Reads Hydra's {@code -membind} and Open MPI's policies. Empty for Linux's default, which is all
   * that it has for the policies that go by touch.
   *
   * @param origin where the text is from, for messages
   */
  public static Optional<MemoryPolicy> parse(String text, String origin) {
    String policy = text.strip().toLowerCase(Locale.ROOT);
    if (List.of("none", "firsttouch", "nexttouch").contains(policy)) {
      return Optional.empty();
    }
    if (List.of("local", "local_only", "local-only").contains(policy)) {
      return Optional.of(nextToRank(Mode.BIND, Kind.MEMORY));
    }
    String kind = StringUtils.substringBefore(policy, ':');
    Optional<List<Integer>> nodes = CpuLists.parse(StringUtils.substringAfter(policy, ':'));
    if (nodes.isEmpty() || !List.of("bind", "interleave").contains(kind)) {
      throw refusal(origin, "bind:NODES, interleave:NODES, local, firsttouch or none", text);
    }
    return Optional.of(listed(kind.equals("bind") ? Mode.BIND : Mode.INTERLEAVE, nodes.get()));
  }

  /** Reads Intel MPI's variables. Of {@code I_MPI_HBW_POLICY}, the first item is the program's. */
  public static Optional<MemoryPolicy> ofIntelVariables(Map<String, String> environment) {
    String fast = StringUtils.substringBefore(word(environment, "I_MPI_HBW_POLICY"), ',');
    if (!fast.isEmpty()) {
      return Optional.of(
          switch (fast) {
            case "hbw_preferred" -> nextToRank(Mode.PREFERRED, Kind.FAST_MEMORY);
            case "hbw_bind" -> nextToRank(Mode.BIND, Kind.FAST_MEMORY);
            case "hbw_interleave" -> nextToRank(Mode.INTERLEAVE, Kind.FAST_MEMORY, Kind.MEMORY);
            default ->
                throw refusal(
                    "I_MPI_HBW_POLICY", "hbw_preferred, hbw_bind or hbw_interleave", fast);
          });
    }
    String list = word(environment, "I_MPI_BIND_NUMA");
    if (list.isEmpty() || list.equals("localalloc")) {
      return Optional.empty();
    }
    String order = word(environment, "I_MPI_BIND_ORDER");
    if (!List.of("", "compact", "scatter").contains(order)) {
      throw refusal("I_MPI_BIND_ORDER", "compact or scatter", order);
    }
    List<Integer> nodes =
        CpuLists.parse(list)
            .orElseThrow(
                () -> refusal("I_MPI_BIND_NUMA", "localalloc or NUMA nodes such as 0,1", list));
    return Optional.of(listed(order.equals("scatter") ? Mode.INTERLEAVE : Mode.BIND, nodes));
  }

  /** With a host's own nodes. Empty if it lacks a kind of memory that the policy is about. */
  Optional<MemoryPolicy> on(Topology topology) {
    if (local.isEmpty()) {
      return Optional.of(this);
    }
    List<LocalDevice> own =
        local.stream().flatMap(kind -> topology.devices(kind).stream()).toList();
    return Optional.of(new MemoryPolicy(mode, local, own))
        .filter(_ -> local.stream().noneMatch(kind -> topology.devices(kind).isEmpty()));
  }

  /** The system's numbers of the nodes for a rank on these CPUs; with none next to it, of all. */
  public List<Integer> nodesFor(List<Integer> cpus) {
    List<LocalDevice> near =
        nodes.stream().filter(node -> !Collections.disjoint(node.cpus(), cpus)).toList();
    return (near.isEmpty() ? nodes : near)
        .stream().map(node -> Integer.valueOf(node.name())).toList();
  }

  private static MemoryPolicy listed(Mode mode, List<Integer> numbers) {
    return new MemoryPolicy(
        mode,
        List.of(),
        numbers.stream().map(n -> new LocalDevice(Kind.MEMORY, n.toString(), List.of())).toList());
  }

  private static MemoryPolicy nextToRank(Mode mode, Kind... kinds) {
    return new MemoryPolicy(mode, List.of(kinds), List.of());
  }

  private static String word(Map<String, String> environment, String name) {
    return environment.getOrDefault(name, "").strip().toLowerCase(Locale.ROOT);
  }

  private static Refusal refusal(String origin, String accepted, String text) {
    return Refusal.badInput("%s needs %s, not \"%s\".".formatted(origin, accepted, text));
  }
}
