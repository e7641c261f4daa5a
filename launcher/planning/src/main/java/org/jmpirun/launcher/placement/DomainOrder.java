package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jmpirun.launcher.topology.Topology.Cpu;

/**
 * The values of {@code I_MPI_PIN_ORDER}: which of a host's domains its ranks take, in what order.
 */
enum DomainOrder {
  /** Neighbours first. */
  COMPACT,
  /** By CPU number. */
  RANGE,
  /** Each on another socket than the last. */
  SCATTER,
  /** As many on each socket, neighbours within it. */
  BUNCH,
  /** In order, as far apart as they can be. */
  SPREAD;

  static final String ACCEPTED = "bunch, compact, range, scatter or spread";

  static DomainOrder parse(PlacementValue value, String word) {
    return Arrays.stream(values())
        .filter(order -> order.name().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(() -> value.unknown(word));
  }

  List<List<Cpu>> arrange(List<List<Cpu>> domains, int ranks) {
    int taken = Math.min(ranks, domains.size());
    return switch (this) {
      case COMPACT -> domains;
      case RANGE -> domains.stream().sorted(Comparator.comparingInt(DomainOrder::lowest)).toList();
      case SCATTER -> acrossSockets(domains);
      case BUNCH ->
          acrossSockets(domains).stream()
              .limit(taken)
              .sorted(Comparator.comparingInt(domain -> domain.getFirst().thread()))
              .toList();
      case SPREAD ->
          IntStream.range(0, taken).mapToObj(i -> domains.get(i * domains.size() / taken)).toList();
    };
  }

  /** The first of every list, then the second of every list, and so on. */
  static <T> List<T> interleave(List<List<T>> lists) {
    List<T> all = new ArrayList<>();
    int longest = lists.stream().mapToInt(List::size).max().orElse(0);
    for (int turn = 0; turn < longest; turn++) {
      for (List<T> list : lists) {
        if (turn < list.size()) {
          all.add(list.get(turn));
        }
      }
    }
    return all;
  }

  private static List<List<Cpu>> acrossSockets(List<List<Cpu>> domains) {
    Map<Integer, List<List<Cpu>>> bySocket = new LinkedHashMap<>();
    for (List<Cpu> domain : domains) {
      bySocket.computeIfAbsent(domain.getFirst().socket(), _ -> new ArrayList<>()).add(domain);
    }
    return interleave(List.copyOf(bySocket.values()));
  }

  private static int lowest(List<Cpu> domain) {
    return domain.stream().mapToInt(Cpu::number).min().orElseThrow();
  }
}
