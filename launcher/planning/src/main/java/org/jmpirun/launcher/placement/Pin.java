package org.jmpirun.launcher.placement;

import java.util.List;
import java.util.StringJoiner;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.placement.Topology.Cpu;

/**
 * A rank's CPUs.
 *
 * @param cpus their numbers, ascending; none for an unpinned rank
 * @param locality the objects that hold them, as a PMIx locality string
 */
public record Pin(List<Integer> cpus, String locality) {
  static final Pin UNPINNED = new Pin(List.of(), "");

  static Pin to(List<Cpu> cpus) {
    StringJoiner locality = new StringJoiner(":");
    describe(locality, "SK", Level.SOCKET, cpus);
    describe(locality, "L3", Level.L3, cpus);
    describe(locality, "L2", Level.L2, cpus);
    describe(locality, "L1", Level.L1, cpus);
    describe(locality, "CR", Level.CORE, cpus);
    describe(locality, "HT", Level.THREAD, cpus);
    describe(locality, "NM", Level.NUMA, cpus);
    return new Pin(
        cpus.stream().map(Cpu::number).sorted().distinct().toList(), locality.toString());
  }

  private static void describe(StringJoiner locality, String prefix, Level level, List<Cpu> cpus) {
    List<Integer> objects =
        cpus.stream().map(level::indexOf).filter(index -> index != Topology.NONE).toList();
    if (!objects.isEmpty()) {
      locality.add(prefix + Ranges.format(objects));
    }
  }
}
