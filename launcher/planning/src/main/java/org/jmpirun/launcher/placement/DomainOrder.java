package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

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

  private static final List<TopologyLevel> LEVELS =
      List.of(
          TopologyLevel.SOCKET,
          TopologyLevel.NUMA,
          TopologyLevel.L3,
          TopologyLevel.L2,
          TopologyLevel.CORE);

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
      case SCATTER -> acrossSockets(spread(domains, taken, LEVELS));
      case BUNCH ->
          acrossSockets(domains).stream()
              .limit(taken)
              .sorted(Comparator.comparingInt(domain -> domain.getFirst().thread()))
              .toList();
      case SPREAD -> spread(domains, taken, LEVELS);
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

  /** Shares the ranks among the objects of one level, then within each among those of the next. */
  private static List<List<Cpu>> spread(
      List<List<Cpu>> domains, int ranks, List<TopologyLevel> levels) {
    if (ranks == domains.size() || levels.isEmpty()) {
      return domains.subList(0, ranks);
    }
    List<List<List<Cpu>>> objects = grouped(domains, levels.getFirst());
    int[] room = objects.stream().mapToInt(List::size).toArray();
    int[] counts = RankDistribution.counts(RankDistribution.cyclic(ranks, room), room.length);
    List<TopologyLevel> next = levels.subList(1, levels.size());
    return IntStream.range(0, counts.length)
        .boxed()
        .flatMap(i -> spread(objects.get(i), counts[i], next).stream())
        .toList();
  }

  private static List<List<Cpu>> acrossSockets(List<List<Cpu>> domains) {
    return interleave(grouped(domains, TopologyLevel.SOCKET));
  }

  private static List<List<List<Cpu>>> grouped(List<List<Cpu>> domains, TopologyLevel level) {
    Map<Integer, List<List<Cpu>>> byObject = new LinkedHashMap<>();
    for (List<Cpu> domain : domains) {
      byObject
          .computeIfAbsent(level.indexOf(domain.getFirst()), _ -> new ArrayList<>())
          .add(domain);
    }
    return List.copyOf(byObject.values());
  }

  private static int lowest(List<Cpu> domain) {
    return domain.stream().mapToInt(Cpu::number).min().orElseThrow();
  }
}
