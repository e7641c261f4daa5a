package org.jmpirun.launcher.topology;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.topology.Topology.Cpu;

/** A kind of object in a host's topology. */
public enum TopologyLevel {
  THREAD,
  CORE,
  L1,
  L2,
  L3,
  NUMA,
  SOCKET,
  HOST;

  /** The level that Open MPI, Hydra or Intel MPI means by a lower-case word. */
  public static Optional<TopologyLevel> named(String word) {
    return Optional.ofNullable(
        switch (word) {
          case "hwthread" -> THREAD;
          case "core" -> CORE;
          case "l1cache", "l1dcache", "l1icache", "l1ucache", "cache1" -> L1;
          case "l2cache", "l2dcache", "l2icache", "l2ucache", "cache2" -> L2;
          case "l3cache", "l3dcache", "l3icache", "l3ucache", "cache3", "cache" -> L3;
          case "numa", "numanode" -> NUMA;
          case "socket", "package", "sock" -> SOCKET;
          case "node", "board", "machine" -> HOST;
          default -> null;
        });
  }

  /** Which object of this kind holds the CPU. */
  public int indexOf(Cpu cpu) {
    return switch (this) {
      case THREAD -> cpu.thread();
      case CORE -> cpu.core();
      case L1 -> cpu.l1();
      case L2 -> cpu.l2();
      case L3 -> cpu.l3();
      case NUMA -> cpu.numa();
      case SOCKET -> cpu.socket();
      case HOST -> 0;
    };
  }

  /** The CPUs of each object, in order. Where the host has no such objects, it is one itself. */
  public List<List<Cpu>> group(List<Cpu> cpus) {
    Map<Integer, List<Cpu>> objects = new LinkedHashMap<>();
    for (Cpu cpu : cpus) {
      objects.computeIfAbsent(indexOf(cpu), _ -> new ArrayList<>()).add(cpu);
    }
    return List.copyOf(objects.values());
  }

  /** Those of the CPUs that share an object of this kind with one of {@code some}. */
  public List<Cpu> around(List<Cpu> some, List<Cpu> cpus) {
    List<Integer> objects = some.stream().map(this::indexOf).distinct().toList();
    return cpus.stream().filter(cpu -> objects.contains(indexOf(cpu))).toList();
  }
}
