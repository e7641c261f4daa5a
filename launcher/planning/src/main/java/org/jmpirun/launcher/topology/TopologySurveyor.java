package org.jmpirun.launcher.topology;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.UserFolders;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.ffi.Hwloc;
import org.jmpirun.launcher.topology.ffi.Hwloc.Machine;
import org.jmpirun.launcher.topology.ffi.Hwloc.ObjectType;

/** Finds a host's {@link Topology}. */
public final class TopologySurveyor {
  private static final String SAVED_XML = "topology.xml";
  private static final String CPU_FOLDER = "sys/devices/system/cpu/";

  private TopologySurveyor() {}

  public static Topology survey(Sysroot sysroot, Map<String, String> environment) {
    Optional<List<Integer>> allowed = allowedCpus(sysroot);
    List<Cpu> cpus = sysroot.isLive() ? live(environment) : saved(sysroot);
    boolean detailed = !cpus.isEmpty();
    if (!detailed) {
      Optional<List<Integer>> online = sysroot.read(CPU_FOLDER + "online").flatMap(CpuLists::parse);
      cpus = eachACore(online.or(() -> allowed).orElse(List.of()));
    }
    List<Integer> present = cpus.stream().map(Cpu::number).sorted().toList();
    Set<Integer> usable = new HashSet<>(allowed.orElse(present));
    return new Topology(cpus, present.stream().filter(usable::contains).toList(), detailed);
  }

  private static List<Cpu> live(Map<String, String> environment) {
    String xml = environment.getOrDefault("HWLOC_XMLFILE", "");
    String synthetic = environment.getOrDefault("HWLOC_SYNTHETIC", "");
    if (!xml.isEmpty()) {
      return cpusOf(Hwloc.load().flatMap(hwloc -> hwloc.readXml(Path.of(xml))));
    }
    if (!synthetic.isEmpty()) {
      return cpusOf(Hwloc.load().flatMap(hwloc -> hwloc.readSynthetic(synthetic)));
    }
    return new TopologyCache(UserFolders.cache(environment), Sysroot.LIVE)
        .get(() -> cpusOf(Hwloc.load().flatMap(Hwloc::readLive)));
  }

  private static List<Cpu> saved(Sysroot sysroot) {
    Path xml = sysroot.root().resolve(SAVED_XML);
    if (Files.exists(xml)) {
      return Hwloc.load().map(hwloc -> savedXml(hwloc, xml)).orElse(List.of());
    }
    // hwloc complains on stderr about a copy without these masks.
    List<String> masks = sysroot.list(CPU_FOLDER + "cpu0/topology");
    if (masks.contains("thread_siblings") || masks.contains("core_cpus")) {
      return cpusOf(Hwloc.load().flatMap(hwloc -> hwloc.readSavedSysfs(sysroot.root())));
    }
    return List.of();
  }

  private static List<Cpu> savedXml(Hwloc hwloc, Path xml) {
    List<Cpu> cpus = cpusOf(hwloc.readXml(xml));
    if (cpus.isEmpty()) {
      throw Refusal.badInput(
          "hwloc cannot read " + xml + ". Save it again with: lstopo --of xml " + SAVED_XML);
    }
    return cpus;
  }

  public static List<Cpu> cpusOf(Optional<Machine> loaded) {
    if (loaded.isEmpty()) {
      return List.of();
    }
    Machine machine = loaded.get();
    Map<Integer, Integer> core = holders(machine, ObjectType.CORE);
    Map<Integer, Integer> l1 = holders(machine, ObjectType.L1);
    Map<Integer, Integer> l2 = holders(machine, ObjectType.L2);
    Map<Integer, Integer> l3 = holders(machine, ObjectType.L3);
    Map<Integer, Integer> numa = holders(machine, ObjectType.NUMA);
    Map<Integer, Integer> socket = holders(machine, ObjectType.PACKAGE);
    int cores = machine.all(ObjectType.CORE).size();
    List<Cpu> cpus = new ArrayList<>();
    for (List<Integer> thread : machine.all(ObjectType.THREAD)) {
      int number = thread.getFirst();
      cpus.add(
          new Cpu(
              number,
              cpus.size(),
              core.getOrDefault(number, cores + cpus.size()),
              l1.getOrDefault(number, Topology.NONE),
              l2.getOrDefault(number, Topology.NONE),
              l3.getOrDefault(number, Topology.NONE),
              numa.getOrDefault(number, Topology.NONE),
              socket.getOrDefault(number, Topology.NONE)));
    }
    return List.copyOf(cpus);
  }

  /** Each CPU's object. NUMA nodes overlap where there is HBM or CXL memory: the narrowest wins. */
  private static Map<Integer, Integer> holders(Machine machine, ObjectType type) {
    List<List<Integer>> objects = machine.all(type);
    Map<Integer, Integer> holders = new HashMap<>();
    for (int index = 0; index < objects.size(); index++) {
      for (int cpu : objects.get(index)) {
        holders.merge(cpu, index, (a, b) -> objects.get(b).size() < objects.get(a).size() ? b : a);
      }
    }
    return holders;
  }

  private static List<Cpu> eachACore(List<Integer> numbers) {
    int none = Topology.NONE;
    return numbers.stream().map(n -> new Cpu(n, n, n, none, none, none, none, none)).toList();
  }

  /** The kernel's list takes in cpusets, containers, schedulers and {@code taskset}. */
  private static Optional<List<Integer>> allowedCpus(Sysroot sysroot) {
    return sysroot.field("proc/self/status", "Cpus_allowed_list:").flatMap(CpuLists::parse);
  }
}
