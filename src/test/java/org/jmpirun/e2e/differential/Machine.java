package org.jmpirun.e2e.differential;

import org.jmpirun.e2e.support.Project;

/** The processors that every host of a launch has. */
enum Machine {
  /** The one that the test runs on. The grammar counts on two cores. */
  REAL(1, 2, 1, ""),
  WORKSTATION(1, 6, 1, "package:1 [numa] l3:1 l2:6 l1d:1 core:1 pu:1"),
  TWO_SOCKETS(2, 8, 1, "package:2 [numa] l3:1 l2:4 l1d:1 core:1 pu:1"),
  /** A core's threads are CPUs n and n + 12, as Linux numbers them. */
  XEON(2, 12, 2, "package:2 [numa] l3:1 l2:6 l1d:1 core:1 pu:2(indexes=2*12:1*2)"),
  EPYC(2, 32, 1, "package:2 group:2 [numa] l3:2 l2:4 l1d:1 core:1 pu:1"),
  /** Four NUMA nodes with network cards and GPUs, which hwloc can read only from a file. */
  CARDS(2, 16, 1, Project.resource("machines/cards/topology.xml").toString());

  final int sockets;
  final int cores;
  final int cpus;

  /** For {@code lstopo -i}. */
  final String description;

  Machine(int sockets, int cores, int threads, String description) {
    this.sockets = sockets;
    this.cores = cores;
    cpus = cores * threads;
    this.description = description;
  }

  boolean isSaved() {
    return this != REAL;
  }
}
