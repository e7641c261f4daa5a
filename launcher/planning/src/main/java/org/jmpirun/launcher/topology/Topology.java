package org.jmpirun.launcher.topology;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A host's processors. It has none where they are unknown.
 *
 * @param cpus the hardware threads, neighbours together, in hwloc's logical order
 * @param allowedCpus the numbers of those that the job may use
 * @param detailed false where hwloc told nothing, so that each CPU passes for a core
 * @param devices none unless the job asks where they lie
 * @param numaDistances from each NUMA node to each; known at most along with the devices
 */
public record Topology(
    List<Cpu> cpus,
    List<Integer> allowedCpus,
    boolean detailed,
    List<LocalDevice> devices,
    List<List<Integer>> numaDistances) {
  /** The index of an object that the host lacks or doesn't report. */
  public static final int NONE = -1;

  /**
   * A hardware thread, and hwloc's logical index of each object that holds it.
   *
   * @param number the operating system's number, which affinity masks use
   */
  public record Cpu(
      int number, int thread, int core, int l1, int l2, int l3, int numa, int socket) {}

  public Topology(List<Cpu> cpus, List<Integer> allowedCpus, boolean detailed) {
    this(cpus, allowedCpus, detailed, List.of(), List.of());
  }

  public Topology allowing(List<Integer> numbers) {
    return new Topology(cpus, numbers, detailed, devices, numaDistances);
  }

  public List<LocalDevice> devices(LocalDevice.Kind kind) {
    return devices.stream().filter(device -> device.kind() == kind).toList();
  }

  public int allowedCores() {
    return TopologyLevel.CORE.group(allowed()).size();
  }

  /** The allowed hardware threads, neighbours together. */
  public List<Cpu> allowed() {
    Set<Integer> numbers = new HashSet<>(allowedCpus);
    return cpus.stream().filter(cpu -> numbers.contains(cpu.number())).toList();
  }
}
