package org.jmpirun.launcher.placement;

import java.util.List;
import java.util.StringJoiner;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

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
    describe(locality, "SK", TopologyLevel.SOCKET, cpus);
    describe(locality, "L3", TopologyLevel.L3, cpus);
    describe(locality, "L2", TopologyLevel.L2, cpus);
    describe(locality, "L1", TopologyLevel.L1, cpus);
    describe(locality, "CR", TopologyLevel.CORE, cpus);
    describe(locality, "HT", TopologyLevel.THREAD, cpus);
    describe(locality, "NM", TopologyLevel.NUMA, cpus);
    return new Pin(
        cpus.stream().map(Cpu::number).sorted().distinct().toList(), locality.toString());
  }

  private static void describe(
      StringJoiner locality, String prefix, TopologyLevel level, List<Cpu> cpus) {
    List<Integer> objects =
        cpus.stream().map(level::indexOf).filter(index -> index != Topology.NONE).toList();
    if (!objects.isEmpty()) {
      locality.add(prefix + Ranges.format(objects));
    }
  }
}
