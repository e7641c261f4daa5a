package org.jmpirun.launcher.topology;

import java.util.List;

/**
 * A device or a bank of memory.
 *
 * @param cpus the numbers of the CPUs next to it
 */
public record LocalDevice(Kind kind, String name, List<Integer> cpus) {
  /** What it is, and so what its name looks like. A card is listed under each kind that it is. */
  public enum Kind {
    /** 0000:3b:00.0 */
    PCI,
    /** ib0, eth0 */
    NETWORK,
    /** mlx5_0, hfi1_0 */
    RDMA,
    /** gpu0, in the order of the bus */
    GPU,
    /** 1.0 for the first tile of the second Intel GPU */
    INTEL_GPU_TILE,
    /** The system's number of the NUMA node */
    MEMORY,
    /** The same, for HBM or MCDRAM */
    FAST_MEMORY
  }
}
