package org.jmpirun.launcher.placement;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.launcher.topology.LocalDevice;
import org.jmpirun.launcher.topology.LocalDevice.Kind;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.Topology.Cpu;

/** Open MPI's {@code --map-by dist}: the NUMA nodes in the order of their distance from a card. */
final class DistanceOrder {
  private DistanceOrder() {}

  /**
   * Empty unless the host has just one such card.
   *
   * @param device a name, perhaps with a port as in mlx5_0:1; auto is the only RDMA device
   */
  static Optional<List<Cpu>> sort(List<Cpu> cpus, Topology topology, String device) {
    String name = device.split(":", 2)[0];
    List<LocalDevice> cards =
        name.equalsIgnoreCase("auto")
            ? topology.devices(Kind.RDMA)
            : Stream.of(Kind.RDMA, Kind.NETWORK)
                .flatMap(kind -> topology.devices(kind).stream())
                .filter(card -> card.name().equals(name))
                .toList();
    return topology.cpus().stream()
        .filter(cpu -> cards.size() == 1 && cards.getFirst().cpus().contains(cpu.number()))
        .findFirst()
        .map(
            home ->
                cpus.stream()
                    .sorted(Comparator.comparingInt(cpu -> distance(topology, home, cpu)))
                    .toList());
  }

  /** Without the firmware's table, a node of the same socket is nearer than one of another. */
  private static int distance(Topology topology, Cpu from, Cpu to) {
    if (!topology.numaDistances().isEmpty()) {
      return topology.numaDistances().get(from.numa()).get(to.numa());
    }
    return (from.numa() == to.numa() ? 0 : 1) + (from.socket() == to.socket() ? 0 : 1);
  }
}
