package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jmpirun.launcher.model.Limits;
import org.jmpirun.launcher.topology.CpuLists;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/** The layouts that only Hydra's {@code -bind-to} and {@code -map-by} can ask for. */
final class HydraBinding {
  private HydraBinding() {}

  /** {@code rr}: one CPU each, in the order of their numbers. */
  static CpuSets byNumber() {
    return (allowed, _) ->
        allowed.stream().sorted(Comparator.comparingInt(Cpu::number)).map(List::of).toList();
  }

  /**
   * {@code user:0+2,4-5x2}, where x2 is for two ranks. Ranks past the end of the list may use every
   * CPU.
   */
  static CpuSets listed(PlacementValue value, String list) {
    List<List<Integer>> numbers = new ArrayList<>();
    for (String item : list.split(",", -1)) {
      String[] parts = item.split("x", 2);
      int times = parts.length == 1 ? 1 : value.count(parts[1]);
      if (times > Limits.MAX_RANKS - numbers.size()) {
        throw value.refuse("the list is for more than " + Limits.MAX_RANKS + " ranks");
      }
      numbers.addAll(
          Collections.nCopies(
              times,
              CpuLists.parse(parts[0].replace('+', ',')).orElseThrow(() -> value.unknown(item))));
    }
    CpuSets named = CpuSets.numbered(numbers, "--bind-to", "Change the list.");
    return (allowed, ranks) -> {
      List<List<Cpu>> sets = new ArrayList<>(named.on(allowed, ranks));
      sets.addAll(Collections.nCopies(Math.max(0, ranks - sets.size()), allowed));
      return sets;
    };
  }

  /**
   * Each rank starts {@code stride} mapped objects after the last, and gets {@code count} bound
   * objects. Both wrap round the host. A rank that starts where an earlier one did moves on within
   * its stride.
   */
  static CpuSets counted(TopologyLevel mapped, int stride, TopologyLevel bound, int count) {
    return (allowed, ranks) -> {
      List<List<Cpu>> starts = mapped.group(allowed);
      List<List<Cpu>> objects = bound.group(allowed);
      List<Integer> indexes =
          objects.stream().map(object -> bound.indexOf(object.getFirst())).toList();
      long perStride = Math.max(1, (long) stride * objects.size() / starts.size());
      int[] visits = new int[starts.size()];
      List<List<Cpu>> sets = new ArrayList<>();
      for (long rank = 0; rank < ranks; rank++) {
        int start = (int) (rank * stride % starts.size());
        long first =
            indexes.indexOf(bound.indexOf(starts.get(start).getFirst()))
                + (long) visits[start]++ * count % perStride;
        sets.add(
            IntStream.range(0, Math.min(count, objects.size()))
                .mapToObj(i -> objects.get((int) ((first + i) % objects.size())))
                .flatMap(List::stream)
                .toList());
      }
      return sets;
    };
  }
}
