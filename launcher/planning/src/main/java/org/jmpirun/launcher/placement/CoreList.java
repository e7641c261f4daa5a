package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.CpuLists;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * Cores named as Open MPI names them, by their place among those that the job may use: {@code
 * 0,2-3} on the host, {@code 1:0-2} on socket 1, {@code 0:*;1:0} on both sockets.
 *
 * @param origin what messages call the list's source
 */
record CoreList(String origin, String text, List<Part> parts) {
  private static final List<Integer> ALL = List.of();

  /** Without sockets, cores are counted over the host. An empty list stands for {@code *}. */
  private record Part(Optional<List<Integer>> sockets, List<Integer> cores) {}

  static CoreList parse(String origin, String text) {
    PlacementValue value =
        new PlacementValue(
            origin + " ", text, "cores such as 0,2-3, or a socket's such as 1:0-2 or 1:*");
    List<Part> parts = new ArrayList<>();
    for (String group : text.split(";", -1)) {
      Optional<List<Integer>> sockets = Optional.empty();
      for (String item : group.split(",", -1)) {
        int colon = item.indexOf(':');
        if (colon >= 0) {
          sockets = Optional.of(indexes(item.substring(0, colon), value));
        }
        parts.add(new Part(sockets, indexes(item.substring(colon + 1), value)));
      }
    }
    return new CoreList(origin, text, parts);
  }

  /** The CPUs of each core, in the order written. */
  List<List<Cpu>> cores(List<Cpu> allowed, TopologyLevel unit) {
    List<List<Cpu>> cores = new ArrayList<>();
    for (Part part : parts) {
      List<List<Cpu>> scopes =
          part.sockets
              .map(sockets -> pick(TopologyLevel.SOCKET.group(allowed), sockets, "socket"))
              .orElse(List.of(allowed));
      scopes.forEach(scope -> cores.addAll(pick(unit.group(scope), part.cores, "core")));
    }
    return cores;
  }

  /** All their CPUs, neighbours together. */
  List<Cpu> cpus(List<Cpu> allowed, TopologyLevel unit) {
    return unit.around(cores(allowed, unit).stream().map(List::getFirst).toList(), allowed);
  }

  private List<List<Cpu>> pick(List<List<Cpu>> objects, List<Integer> indexes, String kind) {
    for (int index : indexes) {
      if (index >= objects.size()) {
        throw Refusal.badInput(
            "%s %s names %s %d, but the job may use %s there, counted from 0. Change the list."
                .formatted(origin, text, kind, index, Plural.of(objects.size(), kind)));
      }
    }
    return indexes.isEmpty() ? objects : indexes.stream().map(objects::get).toList();
  }

  private static List<Integer> indexes(String word, PlacementValue value) {
    String range = StringUtils.stripStart(word.strip(), "sScC");
    return range.equals("*") ? ALL : CpuLists.parse(range).orElseThrow(() -> value.unknown(word));
  }
}
