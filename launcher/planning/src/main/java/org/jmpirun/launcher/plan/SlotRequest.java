package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.placement.HostPlacement;
import org.jmpirun.launcher.placement.Placement;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * What the user said about slots, beyond the hosts' own counts.
 *
 * @param unit a host without a count has a slot for each such object; by default, each core
 * @param universeSize the value of {@code MPI_UNIVERSE_SIZE}; by default, the number of slots
 * @param keepIdleHosts whether hosts without ranks stay in the job, to run spawned ones
 */
public record SlotRequest(
    Optional<TopologyLevel> unit, OptionalInt universeSize, boolean keepIdleHosts) {
  /** What PMI-1 says for a universe without a limit. */
  public static final int INFINITE = -1;

  Allocation counted(Allocation allocation, List<Topology> topologies) {
    if (unit.isEmpty()) {
      return allocation;
    }
    List<Host> hosts = new ArrayList<>();
    for (Host host : allocation.hosts()) {
      int objects = unit.get().group(topologies.get(hosts.size()).allowed()).size();
      hosts.add(host.withSlots(OptionalInt.of(host.slots().orElse(Math.max(1, objects)))));
    }
    return allocation.withHosts(hosts);
  }

  /** The idle hosts come last. */
  Placement withIdleHosts(Placement placement, Allocation allocation) {
    if (!keepIdleHosts) {
      return placement;
    }
    List<String> names = new ArrayList<>(placement.world().hosts());
    List<HostPlacement> hosts = new ArrayList<>(placement.hosts());
    BitSet busy = new BitSet();
    hosts.forEach(host -> busy.set(host.allocationIndex()));
    for (int i = busy.nextClearBit(0);
        i < allocation.hosts().size();
        i = busy.nextClearBit(i + 1)) {
      names.add(allocation.hosts().get(i).name());
      hosts.add(new HostPlacement(i, List.of(), false));
    }
    return new Placement(
        new RankMap(List.copyOf(names), placement.world().blocks()),
        placement.programRanks(),
        List.copyOf(hosts),
        placement.slots(),
        placement.notices());
  }
}
