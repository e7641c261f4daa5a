package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * The {@code grain=2,shift=3,offset=1} form of {@code I_MPI_PIN_PROCESSOR_LIST}. The processors are
 * cut into grains of neighbours. Ranks fill a grain, one on each processor, and then move on by the
 * shift.
 */
final class GrainOrder {
  private static final List<String> KEYS = List.of("grain", "shift", "preoffset", "postoffset");
  private static final Map<String, Integer> PARTS_OF_A_SOCKET =
      Map.of("sock", 1, "half", 2, "mid", 2, "third", 3, "quarter", 4, "octavo", 8);

  /** The values that are numbers, and those that name an object, as its count of processors. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private final Map<String, ToIntFunction<List<List<Cpu>>>> objects = new HashMap<>();

  GrainOrder(PlacementValue value, String settings) {
    for (String setting : settings.split(",", -1)) {
      String typed = StringUtils.substringBefore(setting, '=').strip();
      String key = typed.equals("offset") ? "postoffset" : typed;
      String size = StringUtils.substringAfter(setting, '=').strip();
      if (!KEYS.contains(key) || size.isEmpty()) {
        throw value.unknown(setting);
      }
      if (StringUtils.isNumeric(size)) {
        numbers.put(key, key.endsWith("offset") && size.equals("0") ? 0 : value.count(size));
      } else {
        objects.put(key, sizeOf(value, size));
      }
    }
  }

  List<List<Cpu>> arrange(List<List<Cpu>> processors) {
    int grain = Math.clamp(amount("grain", processors, 1), 1, processors.size());
    List<List<List<Cpu>>> grains = new ArrayList<>();
    for (int first = 0; first < processors.size(); first += grain) {
      grains.add(processors.subList(first, Math.min(first + grain, processors.size())));
    }
    Collections.rotate(grains, -amount("preoffset", processors, grain));
    int shift = Math.clamp(amount("shift", processors, grain), 1, grains.size());
    List<List<List<Cpu>>> dealt = new ArrayList<>();
    for (int round = 0; round < shift; round++) {
      for (int i = round; i < grains.size(); i += shift) {
        dealt.add(grains.get(i));
      }
    }
    Collections.rotate(dealt, -amount("postoffset", processors, grain));
    return dealt.stream().flatMap(List::stream).toList();
  }

  /** In units of so many processors; 0 if it is not given. */
  private int amount(String key, List<List<Cpu>> processors, int unit) {
    ToIntFunction<List<List<Cpu>>> object = objects.get(key);
    return object == null ? numbers.getOrDefault(key, 0) : object.applyAsInt(processors) / unit;
  }

  private static ToIntFunction<List<List<Cpu>>> sizeOf(PlacementValue value, String word) {
    TopologyLevel level =
        switch (word) {
          case "fine" -> TopologyLevel.THREAD;
          case "cache" -> TopologyLevel.L3;
          default -> PARTS_OF_A_SOCKET.containsKey(word) ? TopologyLevel.SOCKET : value.level(word);
        };
    int parts = PARTS_OF_A_SOCKET.getOrDefault(word, 1);
    return processors ->
        level.group(processors.stream().map(List::getFirst).toList()).getFirst().size() / parts;
  }
}
