package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * Divides CPUs among ranks, in whole units (cores, as a rule) where there are enough of them and in
 * hardware threads where not. Callers see to it that there are enough threads.
 */
final class CpuShares {
  private CpuShares() {}

  /** Equal shares, as wide as can be. What is left over lies between them, to balance sockets. */
  static List<List<Cpu>> even(List<Cpu> cpus, int ranks, TopologyLevel unit) {
    List<List<Cpu>> units = piece(cpus, ranks, unit).group(cpus);
    List<List<Cpu>> shares = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      shares.add(join(units, rank * units.size() / ranks, units.size() / ranks));
    }
    return shares;
  }

  /** Shares of a fixed width, side by side, each within one object if they all fit that way. */
  static List<List<Cpu>> packed(
      List<Cpu> cpus, int ranks, int width, TopologyLevel unit, TopologyLevel within) {
    TopologyLevel piece = piece(cpus, ranks * width, unit);
    List<List<Cpu>> shares = new ArrayList<>();
    for (List<Cpu> object : within.group(cpus)) {
      shares.addAll(chunks(piece.group(object), width));
    }
    return (shares.size() >= ranks ? shares : chunks(piece.group(cpus), width)).subList(0, ranks);
  }

  private static TopologyLevel piece(List<Cpu> cpus, int needed, TopologyLevel unit) {
    return unit.group(cpus).size() >= needed ? unit : TopologyLevel.THREAD;
  }

  private static List<List<Cpu>> chunks(List<List<Cpu>> units, int width) {
    List<List<Cpu>> chunks = new ArrayList<>();
    for (int first = 0; first + width <= units.size(); first += width) {
      chunks.add(join(units, first, width));
    }
    return chunks;
  }

  private static List<Cpu> join(List<List<Cpu>> units, int first, int count) {
    return units.subList(first, first + count).stream().flatMap(List::stream).toList();
  }
}
