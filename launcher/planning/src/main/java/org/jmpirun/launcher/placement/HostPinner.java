package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.placement.MapBy.Modifier;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Scheduler;
import org.jmpirun.launcher.topology.CpuLists;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/** Gives CPUs to the ranks of one host. Its messages leave it to the caller to name the host. */
final class HostPinner {
  static final String SLOT_CURE =
      ". Start fewer ranks, ask the scheduler for more, or add --oversubscribe.";

  /** All that a host's pins depend on, so that hosts with equal loads can share them. */
  record Load(
      HostShape shape,
      List<Integer> programRanks,
      int slots,
      List<List<Integer>> taskCpus,
      List<String> rankCores) {
    int ranks() {
      return programRanks.stream().mapToInt(count -> count).sum();
    }

    // Written out: a JVM's first generated equals and hashCode take 30 ms to link.
    @Override
    public boolean equals(Object other) {
      return other instanceof Load that
          && shape.equals(that.shape)
          && programRanks.equals(that.programRanks)
          && slots == that.slots
          && taskCpus.equals(that.taskCpus)
          && rankCores.equals(that.rankCores);
    }

    @Override
    public int hashCode() {
      return Objects.hash(shape, programRanks, slots, taskCpus, rankCores);
    }
  }

  record Pinned(List<Pin> pins, boolean oversubscribed, List<String> notices) {}

  private final PlacementRequest request;
  private final PlacementPolicy policy;
  private final LauncherStyle style;
  private final MapByLayout layout;
  private final Optional<Scheduler> scheduler;
  private final boolean oversubscribe;

  HostPinner(
      PlacementRequest request,
      PlacementPolicy policy,
      Allocation allocation,
      LauncherStyle style,
      boolean oversubscribe) {
    this.request = request;
    this.policy = policy;
    this.style = style;
    layout = new MapByLayout(policy, allocation.cpusPerTask(), style);
    scheduler = allocation.scheduler();
    this.oversubscribe = oversubscribe;
  }

  Pinned pin(Load load) {
    List<Cpu> cpus = load.shape.cpus();
    if (load.shape.unknown()) {
      return unpinned(load, false, List.of());
    }
    if (cpus.isEmpty()) {
      throw Refusal.badInput(
          "I_MPI_PIN_PROCESSOR_EXCLUDE_LIST leaves no CPU there. Shorten the list.");
    }
    Optional<CpuSets> given = givenSets(load);
    Optional<String> excess = excess(load);
    excess.ifPresent(this::requirePermission);
    if (given.isPresent()) {
      return take(given.get().on(cpus, load.ranks()), load);
    }
    if (isOverloaded(load)) {
      return take(layout.sharing(cpus, load.programRanks), load);
    }
    if (excess.isEmpty() && load.ranks() > cpus.size()) {
      excess = Optional.of(load.ranks() + " ranks on " + Plural.of(cpus.size(), "CPU"));
    }
    if (excess.isPresent()) {
      String cost = ", so they run unpinned and yield when idle, which is slower.";
      return unpinned(load, true, List.of(excess.get() + cost + cure(load)));
    }
    return policy.pinned()
        ? take(layout.on(cpus, load.programRanks), load)
        : unpinned(load, false, List.of());
  }

  /** A CPU of each rank, or of where it would lie if it were pinned. None if they don't fit. */
  List<Cpu> homes(Load load) {
    List<Cpu> cpus = load.shape.cpus();
    boolean overloaded = isOverloaded(load);
    if (!overloaded && (load.ranks() > cpus.size() || excess(load).isPresent())) {
      return List.of();
    }
    List<List<Cpu>> sets =
        givenSets(load)
            .map(given -> given.on(cpus, load.ranks()))
            .orElseGet(
                () ->
                    overloaded
                        ? layout.sharing(cpus, load.programRanks)
                        : layout.on(cpus, load.programRanks));
    return IntStream.range(0, load.ranks())
        .mapToObj(i -> sets.get(i % sets.size()).getFirst())
        .toList();
  }

  /** Whether ranks are too many, but {@code --bind-to} names an object, and so still holds. */
  private boolean isOverloaded(Load load) {
    int cpus = load.shape.cpus().size();
    return (load.ranks() > cpus || excess(load).isPresent())
        && policy.width().orElse(1) <= cpus
        && request.bindTo().map(BindTo::parse).flatMap(BindTo::level).isPresent();
  }

  /** The sets that a rank file or an option spells out. */
  private Optional<CpuSets> listedSets(Load load) {
    if (!load.rankCores.isEmpty()) {
      return Optional.of(
          (allowed, ranks) ->
              load.rankCores.stream()
                  .limit(ranks)
                  .map(cores -> ofRankFile(cores, allowed))
                  .toList());
    }
    return policy
        .cores()
        .pinnedTo()
        .<CpuSets>map(list -> (allowed, _) -> ofCpuList(list, allowed))
        .or(() -> policy.devices().map(devices -> devices.on(load.shape.topology())))
        .or(policy::sets);
  }

  private List<Cpu> ofRankFile(String cores, List<Cpu> allowed) {
    if (!request.cpus().physical() || cores.equals("*")) {
      return CoreList.parse("the rank file's slot", cores).cpus(allowed, policy.unit());
    }
    List<Integer> numbers =
        CpuLists.parse(cores)
            .orElseThrow(
                () ->
                    Refusal.badInput(
                        "the physical rank file's slot "
                            + cores
                            + " is no list of CPU numbers. Write one such as 0,2-3."));
    CpuSets named = CpuSets.numbered(List.of(numbers), "the rank file", "Change its slots.");
    return policy.unit().around(named.on(allowed, 1).getFirst(), allowed);
  }

  private List<List<Cpu>> ofCpuList(CoreList list, List<Cpu> allowed) {
    List<Cpu> all = list.cpus(allowed, policy.unit());
    if (!policy.cores().ordered()) {
      return List.of(all);
    }
    // Open MPI 4 sorts the list, and gives a rank only the first thread of its core.
    return style == LauncherStyle.OPEN_MPI_4
        ? policy.unit().group(all).stream().map(core -> core.subList(0, 1)).toList()
        : list.cores(allowed, policy.unit());
  }

  /** Listed sets, else those of variables or the scheduler, unless options override them. */
  private Optional<CpuSets> givenSets(Load load) {
    Optional<CpuSets> listed = listedSets(load).filter(_ -> policy.pinned());
    if (listed.isPresent()) {
      return listed;
    }
    if (policy.byOptions() || !policy.pinned()) {
      return Optional.empty();
    }
    if (policy.intel().sets().isPresent() || load.taskCpus.size() < load.ranks()) {
      return policy.intel().sets();
    }
    return Optional.of(
        CpuSets.numbered(
            load.taskCpus,
            scheduler.orElseThrow().taskCpusSource(),
            "Check the job's affinity request, or override it with --bind-to."));
  }

  /** How the load goes beyond what the host was said to hold. */
  private Optional<String> excess(Load load) {
    int cpus = load.shape.cpus().size();
    int width = policy.width().orElse(1);
    if (width > cpus && !oversubscribe) {
      throw Refusal.cannotLaunch(
          "a rank asks for "
              + width
              + " cores, but the job may use only "
              + Plural.of(cpus, "CPU")
              + " there. Lower --cpus-per-rank or PE=n, or add --oversubscribe.");
    }
    if (load.ranks() > load.slots) {
      return Optional.of(load.ranks() + " ranks on " + Plural.of(load.slots, "slot"));
    }
    if (width > 1 && (long) load.ranks() * width > cpus) {
      return Optional.of(
          Plural.of(load.ranks(), "rank") + " of " + width + " cores on " + Plural.of(cpus, "CPU"));
    }
    return Optional.empty();
  }

  private void requirePermission(String excess) {
    if (policy.mapBy().has(Modifier.NOOVERSUBSCRIBE)) {
      throw Refusal.cannotLaunch(excess + ". Start fewer ranks, or drop NOOVERSUBSCRIBE.");
    }
    if (request.forbidOversubscription() && !oversubscribe) {
      throw Refusal.cannotLaunch(excess + ". Start fewer ranks, or drop --nooversubscribe.");
    }
    if (scheduler.isPresent() && !oversubscribe) {
      throw Refusal.cannotLaunch(excess + SLOT_CURE);
    }
  }

  private String cure(Load load) {
    List<Cpu> cpus = load.shape.cpus();
    if ((long) load.ranks() * policy.width().orElse(1) > cpus.size()) {
      return " Start fewer ranks or add hosts.";
    }
    return load.ranks() > policy.unit().group(cpus).size()
        ? " To pin them to hardware threads, add --hardware-threads."
        : " To pin them, give the host more slots, as in HOST:" + load.ranks() + ".";
  }

  /** Ranks take the sets in order, and start again when they run out. */
  private Pinned take(List<List<Cpu>> sets, Load load) {
    List<Pin> used = sets.stream().limit(load.ranks()).map(Pin::to).toList();
    List<Pin> pins =
        IntStream.range(0, load.ranks()).mapToObj(i -> used.get(i % used.size())).toList();
    long cpus = used.stream().flatMap(pin -> pin.cpus().stream()).distinct().count();
    int narrowest = used.stream().mapToInt(pin -> pin.cpus().size()).min().orElseThrow();
    List<String> notices = new ArrayList<>();
    if (load.ranks() > cpus) {
      notices.add(
          load.ranks()
              + " ranks are pinned to "
              + Plural.of(cpus, "CPU")
              + ", so they yield when idle, which is slower. Start fewer, or pin them to more.");
    }
    if (policy.threads().orElse(0) > narrowest) {
      notices.add(
          "OMP_NUM_THREADS is "
              + policy.threads().getAsInt()
              + ", but a rank has "
              + Plural.of(narrowest, "CPU")
              + ", so its threads will take turns. Lower it, or widen ranks with --cpus-per-rank"
              + " or a smaller --ppn.");
    }
    if (load.shape.lacksDistDevice()) {
      notices.add(
          "--map-by dist finds no single card \"%s\" there, so ranks fill the NUMA nodes from the first. Name one that lstopo shows."
              .formatted(policy.mapBy().distDevice().orElseThrow()));
    }
    if (!load.shape.detailed()
        && (policy.mapBy().level() != TopologyLevel.HOST || policy.bindTo().isPresent())) {
      notices.add(
          "cores, sockets and NUMA nodes are unknown there, so each CPU counts as a core of one"
              + " socket. Install hwloc 2 (libhwloc.so.15).");
    }
    return new Pinned(pins, load.ranks() > cpus, notices);
  }

  private static Pinned unpinned(Load load, boolean oversubscribed, List<String> notices) {
    return new Pinned(Collections.nCopies(load.ranks(), Pin.UNPINNED), oversubscribed, notices);
  }
}
