package org.jmpirun.launcher.placement;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.Topology.Cpu;

/** The CPUs that a job may use on the hosts of one topology, and how many ranks they hold. */
final class HostShape {
  private final PlacementPolicy policy;
  private final Topology topology;
  private final List<Cpu> cpus;
  private final boolean lacksDistDevice;
  private final int cores;
  private final int objects;
  private final boolean detailed;
  private final boolean unknown;

  HostShape(Topology topology, PlacementPolicy policy) {
    this.policy = policy;
    this.topology = topology;
    List<Cpu> allowed = topology.allowed();
    List<Cpu> usable =
        policy
            .cores()
            .limitedTo()
            .filter(_ -> !allowed.isEmpty())
            .map(list -> list.cpus(allowed, policy.unit()))
            .orElse(allowed)
            .stream()
            .filter(cpu -> !policy.intel().excluded().contains(cpu.number()))
            .toList();
    Optional<String> card = policy.mapBy().distDevice();
    Optional<List<Cpu>> nearestFirst =
        card.flatMap(name -> DistanceOrder.sort(usable, topology, name));
    cpus = nearestFirst.orElse(usable);
    lacksDistDevice = card.isPresent() && nearestFirst.isEmpty();
    cores = policy.unit().group(cpus).size();
    objects = Math.max(1, policy.mapBy().level().group(cpus).size());
    detailed = topology.detailed();
    unknown = topology.allowedCpus().isEmpty();
  }

  Topology topology() {
    return topology;
  }

  /** Whether {@code --map-by dist} has no single card to start from here. */
  boolean lacksDistDevice() {
    return lacksDistDevice;
  }

  List<Cpu> cpus() {
    return cpus;
  }

  int cores() {
    return cores;
  }

  /** How many objects {@code --map-by} finds here. */
  int objects() {
    return objects;
  }

  /** Whether cores, sockets and NUMA nodes are known, not just CPU numbers. */
  boolean detailed() {
    return detailed;
  }

  /** Whether not even the CPU numbers are known, as with a saved copy that lacks them. */
  boolean unknown() {
    return unknown;
  }

  int slots(Host host) {
    return host.slots().orElse(Math.max(1, cores));
  }

  /** How many ranks the host is given before it counts as full. */
  int room(Host host, LauncherStyle style) {
    // Open MPI 4 lets any number of ranks share the listed cores.
    if (policy.cores().pinnedTo().isPresent()
        && !unknown
        && (policy.cores().ordered() || style != LauncherStyle.OPEN_MPI_4)) {
      return Math.min(
          slots(host), policy.cores().pinnedTo().get().cores(cpus, policy.unit()).size());
    }
    OptionalInt perObject = policy.mapBy().ranksPerObject();
    if (perObject.isPresent()) {
      return (int) Math.min(Integer.MAX_VALUE, (long) perObject.getAsInt() * objects);
    }
    if (policy.width().isEmpty() || unknown) {
      return slots(host);
    }
    // A count of slots above the cores says that hardware threads are meant to be used.
    int units = Math.clamp(slots(host), cores, cpus.size());
    return Math.clamp(units / policy.width().getAsInt(), 1, slots(host));
  }
}
