package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostSettings;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Scheduler;
import org.jmpirun.launcher.topology.CpuLists;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologySurveyor;
import org.jmpirun.launcher.topology.ffi.Hwloc;

/** A request and its hosts, built up as a command line would be. */
public final class Job {
  /** CPUs 0-7 and 8-15, each socket two NUMA nodes of four cores. */
  public static final Topology TWO_SOCKETS = machine("package:2 numa:2 l3:1 core:4 pu:1");

  /** Numbered as Linux does on x86-64: core n has CPUs n and n + 4. */
  public static final Topology SMT = machine("package:2 core:2 pu:2(indexes=0,4,1,5,2,6,3,7)");

  private final List<Host> hosts = new ArrayList<>();
  private final List<Topology> topologies = new ArrayList<>();
  private final List<OptionalInt> programs = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private OptionalInt ranksPerHost = OptionalInt.empty();
  private OptionalInt cpusPerRank = OptionalInt.empty();
  private OptionalInt cpusPerTask = OptionalInt.empty();
  private Optional<String> mapBy = Optional.empty();
  private Optional<String> bindTo = Optional.empty();
  private Optional<String> rankBy = Optional.empty();
  private Optional<OwnHost> ownHost = Optional.empty();
  private CpuRequest cpus = CpuRequest.NONE;
  private Optional<Scheduler> scheduler = Optional.empty();
  private List<Integer> rankOrder = List.of();
  private LauncherStyle style = LauncherStyle.OPEN_MPI_4;

  private boolean oversubscribe;
  private boolean hardwareThreads;

  static Topology machine(String description) {
    List<Cpu> cpus = TopologySurveyor.cpusOf(Hwloc.load().orElseThrow().readSynthetic(description));
    return new Topology(cpus, cpus.stream().map(Cpu::number).sorted().toList(), true);
  }

  static Topology within(Topology topology, String cpuset) {
    return new Topology(topology.cpus(), CpuLists.parse(cpuset).orElseThrow(), true);
  }

  /** Hosts are {@code name} or {@code name:slots}. */
  static Job on(Topology topology, String... hosts) {
    return new Job().and(topology, hosts);
  }

  Job and(Topology topology, String... more) {
    for (String host : more) {
      String[] parts = host.split(":");
      OptionalInt slots =
          parts.length == 1 ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(parts[1]));
      hosts.add(new Host(parts[0], Optional.empty(), slots, List.of()));
      topologies.add(topology);
    }
    return this;
  }

  Job affinity(String... tasks) {
    Host host = hosts.removeLast();
    List<List<Integer>> cpus =
        Arrays.stream(tasks).map(list -> CpuLists.parse(list).orElseThrow()).toList();
    hosts.add(new Host(host.name(), host.user(), host.slots(), cpus));
    return scheduled();
  }

  /** The last host's {@code binding=}. */
  Job binding(String value) {
    hosts.add(
        hosts
            .removeLast()
            .withSettings(
                new HostSettings(Optional.of(value), Optional.empty(), Optional.empty())));
    return this;
  }

  Job n(int ranks) {
    programs.add(OptionalInt.of(ranks));
    return this;
  }

  Job programWithoutCount() {
    programs.add(OptionalInt.empty());
    return this;
  }

  Job ppn(int ranks) {
    ranksPerHost = OptionalInt.of(ranks);
    return this;
  }

  Job cpusPerRank(int cpus) {
    cpusPerRank = OptionalInt.of(cpus);
    return this;
  }

  Job cpusPerTask(int cpus) {
    cpusPerTask = OptionalInt.of(cpus);
    return scheduled();
  }

  Job mapBy(String value) {
    mapBy = Optional.of(value);
    return this;
  }

  Job bindTo(String value) {
    bindTo = Optional.of(value);
    return this;
  }

  Job rankBy(String value) {
    rankBy = Optional.of(value);
    return this;
  }

  Job cpuList(String value) {
    cpus = new CpuRequest(Optional.of(value), Optional.empty(), false);
    return this;
  }

  Job env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  Job scheduled() {
    scheduler =
        Scheduler.all().stream().filter(s -> s.taskCpusSource().startsWith("LSF")).findFirst();
    return this;
  }

  Job rankFile(Integer... order) {
    rankOrder = List.of(order);
    return scheduled();
  }

  Job like(LauncherStyle launcher) {
    style = launcher;
    return this;
  }

  Job launchedFrom(OwnHost host) {
    ownHost = Optional.of(host);
    return this;
  }

  Job oversubscribe() {
    oversubscribe = true;
    return this;
  }

  Job hardwareThreads() {
    hardwareThreads = true;
    return this;
  }

  Placement place() {
    List<OptionalInt> counts = programs.isEmpty() ? List.of(OptionalInt.empty()) : programs;
    return Placer.of(
            new PlacementRequest(
                counts,
                ranksPerHost,
                mapBy,
                bindTo,
                rankBy,
                Optional.empty(),
                ownHost,
                HostListSpelling.HOSTS,
                Optional.empty(),
                cpus,
                cpusPerRank,
                oversubscribe,
                false,
                hardwareThreads,
                environment))
        .place(new Allocation(hosts, "test", scheduler, rankOrder, cpusPerTask), topologies, style);
  }

  /** Each rank's host, run together: {@code aabb}. */
  String hosts() {
    Placement placement = place();
    return IntStream.of(placement.world().hostOfRank())
        .mapToObj(placement.world().hosts()::get)
        .collect(Collectors.joining());
  }

  /** The first host's pins, with {@code -} for an unpinned rank: {@code 0-1 2-3}. */
  String pins() {
    return place().hosts().getFirst().pins().stream()
        .map(pin -> pin.cpus().isEmpty() ? "-" : Ranges.format(pin.cpus()))
        .collect(Collectors.joining(" "));
  }

  /** Each rank's host and CPUs, such as {@code a0-1}. */
  List<String> places() {
    return places(place());
  }

  static List<String> places(Placement placement) {
    int[] next = new int[placement.hosts().size()];
    List<String> places = new ArrayList<>();
    for (int host : placement.world().hostOfRank()) {
      Pin pin = placement.hosts().get(host).pins().get(next[host]++);
      places.add(placement.world().hosts().get(host) + Ranges.format(pin.cpus()));
    }
    return places;
  }
}
