package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.CpuLists;

/**
 * The NUMA nodes that ranks take their memory from, by the system's numbers.
 *
 * @param interleaved whether pages go round the nodes, rather than to the nearest of them
 */
public record MemoryPolicy(boolean interleaved, List<Integer> nodes) {
  /**
   * Reads Hydra's {@code -membind}. Empty for Linux's default, which is all that it has for the
   * policies that go by touch.
   *
   * @param origin where the text is from, for messages
   */
  public static Optional<MemoryPolicy> parse(String text, String origin) {
    String policy = text.strip().toLowerCase(Locale.ROOT);
    if (List.of("none", "firsttouch", "nexttouch").contains(policy)) {
      return Optional.empty();
    }
    String kind = StringUtils.substringBefore(policy, ':');
    Optional<List<Integer>> nodes = CpuLists.parse(StringUtils.substringAfter(policy, ':'));
    if (nodes.isEmpty() || !List.of("bind", "interleave").contains(kind)) {
      throw Refusal.badInput(
          "%s needs bind:NODES, interleave:NODES, firsttouch or none, not \"%s\"."
              .formatted(origin, text));
    }
    return Optional.of(new MemoryPolicy(kind.equals("interleave"), nodes.get()));
  }
}
