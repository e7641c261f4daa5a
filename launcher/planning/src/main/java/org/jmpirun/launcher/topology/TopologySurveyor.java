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
import java.util.function.Supplier;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.UserFolders;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.ffi.Hwloc;
import org.jmpirun.launcher.topology.ffi.Hwloc.Machine;
import org.jmpirun.launcher.topology.ffi.Hwloc.ObjectType;

/** Finds a host's {@link Topology}. */
public final class TopologySurveyor {
  private static final String XML_FILE = "HWLOC_XMLFILE";
  private static final String SYNTHETIC = "HWLOC_SYNTHETIC";
  private static final String SAVED_XML = "topology.xml";
  private static final String CPU_FOLDER = "sys/devices/system/cpu/";

  private TopologySurveyor() {}

  public static Topology survey(Sysroot sysroot, Map<String, String> environment) {
    Supplier<List<Cpu>> discover =
        () -> cpusOf(Hwloc.load().flatMap(hwloc -> read(hwloc, sysroot, environment)));
    boolean thisMachine =
        sysroot.isLive()
            && environment.getOrDefault(XML_FILE, "").isEmpty()
            && environment.getOrDefault(SYNTHETIC, "").isEmpty();
    return withAllowed(
        thisMachine
            ? new TopologyCache(UserFolders.cache(environment), sysroot).get(discover)
            : discover.get(),
        sysroot);
  }

  /** Never from the cache, since devices come and go without a reboot. */
  public static Topology surveyWithDevices(Sysroot sysroot, Map<String, String> environment) {
    Optional<Machine> machine =
        Hwloc.load().flatMap(hwloc -> read(hwloc.withDevices(), sysroot, environment));
    Topology plain = withAllowed(cpusOf(machine), sysroot);
    return machine
        .map(Machine::devices)
        .map(
            found ->
                new Topology(
                    plain.cpus(),
                    plain.allowedCpus(),
                    plain.detailed(),
                    LocalDevices.of(found, sysroot),
                    found.numaDistances()))
        .orElse(plain);
  }

  private static Topology withAllowed(List<Cpu> found, Sysroot sysroot) {
    Optional<List<Integer>> allowed = allowedCpus(sysroot);
    List<Cpu> cpus = found;
    if (found.isEmpty()) {
      Optional<List<Integer>> online = sysroot.read(CPU_FOLDER + "online").flatMap(CpuLists::parse);
      cpus = eachACore(online.or(() -> allowed).orElse(List.of()));
    }
    List<Integer> present = cpus.stream().map(Cpu::number).sorted().toList();
    Set<Integer> usable = new HashSet<>(allowed.orElse(present));
    return new Topology(cpus, present.stream().filter(usable::contains).toList(), !found.isEmpty());
  }

  private static Optional<Machine> read(
      Hwloc hwloc, Sysroot sysroot, Map<String, String> environment) {
    if (!sysroot.isLive()) {
      return saved(hwloc, sysroot);
    }
    String xml = environment.getOrDefault(XML_FILE, "");
    String synthetic = environment.getOrDefault(SYNTHETIC, "");
    if (!xml.isEmpty()) {
      return hwloc.readXml(Path.of(xml));
    }
    return synthetic.isEmpty() ? hwloc.readLive() : hwloc.readSynthetic(synthetic);
  }

  private static Optional<Machine> saved(Hwloc hwloc, Sysroot sysroot) {
    Path xml = sysroot.root().resolve(SAVED_XML);
    if (Files.exists(xml)) {
      Optional<Machine> machine = hwloc.readXml(xml);
      if (machine.isEmpty()) {
        throw Refusal.badInput(
            "hwloc cannot read " + xml + ". Save it again with: lstopo --of xml " + SAVED_XML);
      }
      return machine;
    }
    // hwloc complains on stderr about a copy without these masks.
    List<String> masks = sysroot.list(CPU_FOLDER + "cpu0/topology");
    return masks.contains("thread_siblings") || masks.contains("core_cpus")
        ? hwloc.readSavedSysfs(sysroot.root())
        : Optional.empty();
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
