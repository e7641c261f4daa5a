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
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/** Gives CPUs to the ranks of one host. Its messages leave it to the caller to name the host. */
final class HostPinner {
  static final String SLOT_CURE =
      ". Start fewer ranks, ask the scheduler for more, or add --oversubscribe.";

  /** All that a host's pins depend on, so that hosts with equal loads can share them. */
  record Load(HostShape shape, int ranks, int slots, List<List<Integer>> taskCpus) {
    // Written out: a JVM's first generated equals and hashCode take 30 ms to link.
    @Override
    public boolean equals(Object other) {
      return other instanceof Load that
          && shape.equals(that.shape)
          && ranks == that.ranks
          && slots == that.slots
          && taskCpus.equals(that.taskCpus);
    }

    @Override
    public int hashCode() {
      return Objects.hash(shape, ranks, slots, taskCpus);
    }
  }

  record Pinned(List<Pin> pins, boolean oversubscribed, List<String> notices) {}

  private final PlacementPolicy policy;
  private final CpuSets layout;
  private final Optional<Scheduler> scheduler;
  private final boolean oversubscribe;

  HostPinner(
      PlacementPolicy policy, Allocation allocation, LauncherStyle style, boolean oversubscribe) {
    this.policy = policy;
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
      return take(given.get().on(cpus, load.ranks), load);
    }
    if (excess.isEmpty() && load.ranks > cpus.size()) {
      excess = Optional.of(load.ranks + " ranks on " + Plural.of(cpus.size(), "CPU"));
    }
    if (excess.isPresent()) {
      String cost = ", so they run unpinned and yield when idle, which is slower.";
      return unpinned(load, true, List.of(excess.get() + cost + cure(load)));
    }
    return policy.pinned()
        ? take(layout.on(cpus, load.ranks), load)
        : unpinned(load, false, List.of());
  }

  /** The sets that variables or the scheduler laid out, unless options override them. */
  private Optional<CpuSets> givenSets(Load load) {
    if (policy.byOptions() || !policy.pinned()) {
      return Optional.empty();
    }
    if (policy.intel().sets().isPresent() || load.taskCpus.size() < load.ranks) {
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
    if (load.ranks > load.slots) {
      return Optional.of(load.ranks + " ranks on " + Plural.of(load.slots, "slot"));
    }
    if (width > 1 && (long) load.ranks * width > cpus) {
      return Optional.of(
          Plural.of(load.ranks, "rank") + " of " + width + " cores on " + Plural.of(cpus, "CPU"));
    }
    return Optional.empty();
  }

  private void requirePermission(String excess) {
    if (policy.mapBy().modifiers().contains(Modifier.NOOVERSUBSCRIBE)) {
      throw Refusal.cannotLaunch(excess + ". Start fewer ranks, or drop NOOVERSUBSCRIBE.");
    }
    if (scheduler.isPresent() && !oversubscribe) {
      throw Refusal.cannotLaunch(excess + SLOT_CURE);
    }
  }

  private String cure(Load load) {
    List<Cpu> cpus = load.shape.cpus();
    if ((long) load.ranks * policy.width().orElse(1) > cpus.size()) {
      return " Start fewer ranks or add hosts.";
    }
    return load.ranks > policy.unit().group(cpus).size()
        ? " To pin them to hardware threads, add --hardware-threads."
        : " To pin them, give the host more slots, as in HOST:" + load.ranks + ".";
  }

  /** Ranks take the sets in order, and start again when they run out. */
  private Pinned take(List<List<Cpu>> sets, Load load) {
    List<Pin> used = sets.stream().limit(load.ranks).map(Pin::to).toList();
    List<Pin> pins =
        IntStream.range(0, load.ranks).mapToObj(i -> used.get(i % used.size())).toList();
    long cpus = used.stream().flatMap(pin -> pin.cpus().stream()).distinct().count();
    int narrowest = used.stream().mapToInt(pin -> pin.cpus().size()).min().orElseThrow();
    List<String> notices = new ArrayList<>();
    if (load.ranks > cpus) {
      notices.add(
          load.ranks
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
    if (!load.shape.detailed()
        && (policy.mapBy().level() != TopologyLevel.HOST || policy.bindTo().isPresent())) {
      notices.add(
          "cores, sockets and NUMA nodes are unknown there, so each CPU counts as a core of one"
              + " socket. Install hwloc 2 (libhwloc.so.15).");
    }
    return new Pinned(pins, load.ranks > cpus, notices);
  }

  private static Pinned unpinned(Load load, boolean oversubscribed, List<String> notices) {
    return new Pinned(Collections.nCopies(load.ranks, Pin.UNPINNED), oversubscribed, notices);
  }
}
