package org.jmpirun.launcher.placement;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.placement.MapBy.Modifier;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * A request's options and variables, checked and settled against each other.
 *
 * @param pinned false under {@code --bind-to none} or {@code I_MPI_PIN=off}
 * @param bindTo the kind of object that each rank gets whole
 * @param width the cores that each rank asked for
 * @param unit what counts as a core
 * @param byOptions whether options say where ranks lie in a host, which overrides variables and the
 *     scheduler
 * @param sets the layout that {@code --bind-to} or {@code --map-by} spells out
 * @param report whether an option asks to see the result
 * @param threads the outermost level of {@code OMP_NUM_THREADS}
 */
record PlacementPolicy(
    MapBy mapBy,
    boolean pinned,
    Optional<TopologyLevel> bindTo,
    OptionalInt width,
    TopologyLevel unit,
    boolean byOptions,
    IntelPinning intel,
    Optional<CpuSets> sets,
    Optional<DeviceBinding> devices,
    ListedCores cores,
    Optional<RankBy> rankBy,
    boolean report,
    OptionalInt threads) {

  static PlacementPolicy of(PlacementRequest request) {
    MapBy mapBy =
        request
            .mapBy()
            .map(MapBy::parse)
            .orElse(MapBy.DEFAULT)
            .withDistDevice(request.distDevice());
    Optional<BindTo> typed = request.bindTo().map(BindTo::parse);
    Optional<BindTo> bindTo = typed.filter(BindTo::decides);

    OptionalInt width =
        width(
            request.cpusPerRank(),
            mapBy.width(),
            bindTo.map(BindTo::width).orElse(OptionalInt.empty()));
    Optional<TopologyLevel> bound =
        bindTo.isPresent() || width.isPresent()
            ? bindTo.flatMap(BindTo::level)
            : mapBy.impliedBinding();
    boolean threadsAreCores =
        request.hardwareThreads()
            || mapBy.modifiers().contains(Modifier.HWTCPUS)
            || bound.equals(Optional.of(TopologyLevel.THREAD));
    boolean laidOut = width.isPresent() || mapBy.placesWithinHosts();
    ListedCores cores = ListedCores.of(request.cpus(), mapBy, typed, laidOut);
    Optional<DeviceBinding> devices = DeviceBinding.of(mapBy, bindTo);
    boolean byOptions =
        bindTo.isPresent() || devices.isPresent() || laidOut || cores.pinnedTo().isPresent();
    OptionalInt threads = threads(request.environment());
    IntelPinning intel = IntelPinning.of(request.environment(), threads);
    return new PlacementPolicy(
        mapBy,
        bindTo.map(BindTo::pinned).orElse(byOptions || intel.enabled()),
        bound,
        width,
        threadsAreCores ? TopologyLevel.THREAD : TopologyLevel.CORE,
        byOptions,
        intel,
        bindTo.flatMap(BindTo::sets).or(() -> counted(mapBy, bindTo)),
        devices,
        cores,
        request.rankBy().map(RankBy::parse),
        mapBy.has(Modifier.REPORT)
            || mapBy.has(Modifier.DISPLAY)
            || typed.filter(BindTo::report).isPresent(),
        threads);
  }

  /** With the mapping that this launcher takes where {@code --bind-to} comes without one. */
  PlacementPolicy under(
      LauncherStyle style, int ranks, PlacementRequest request, OptionalInt cpusPerTask) {
    boolean bindingAlone =
        request.bindTo().map(BindTo::parse).flatMap(BindTo::level).isPresent()
            && request.cpusPerRank().isEmpty()
            && cpusPerTask.isEmpty()
            && mapBy.width().isEmpty()
            && mapBy.ranksPerObject().isEmpty()
            && sets.isEmpty();
    if (!bindingAlone) {
      return this;
    }
    TopologyLevel bound = bindTo.orElseThrow();
    if (style == LauncherStyle.MPICH) {
      return underHydra(bound);
    }
    boolean unmapped =
        mapBy.hostOrder() == MapBy.HostOrder.DEFAULT
            && request.ranksPerHost().isEmpty()
            && width.isEmpty();
    if (!unmapped || style == LauncherStyle.INTEL) {
      return this;
    }
    TopologyLevel inFour = ranks <= 2 ? TopologyLevel.CORE : TopologyLevel.NUMA;
    return with(mapBy.over(style == LauncherStyle.OPEN_MPI_4 ? inFour : bound), sets);
  }

  private PlacementPolicy underHydra(TopologyLevel bound) {
    int count = width.orElse(1);
    boolean mapped = mapBy.level() != TopologyLevel.HOST;
    TopologyLevel level = mapped ? mapBy.level() : bound;
    // Our own layout gives Hydra's places for single objects, and also heeds an uneven cpuset.
    return count == 1 && level.compareTo(bound) >= 0
        ? with(mapBy.over(level), sets)
        : with(mapBy, Optional.of(HydraBinding.counted(level, mapped ? 1 : count, bound, count)));
  }

  private PlacementPolicy with(MapBy mapping, Optional<CpuSets> layout) {
    return new PlacementPolicy(
        mapping, pinned, bindTo, width, unit, byOptions, intel, layout, devices, cores, rankBy,
        report, threads);
  }

  /** Hydra's counts of objects, other than a plain width. */
  private static Optional<CpuSets> counted(MapBy mapBy, Optional<BindTo> bindTo) {
    OptionalInt count = bindTo.map(BindTo::count).orElse(mapBy.stride());
    if (mapBy.stride().isEmpty() && (count.isEmpty() || bindTo.orElseThrow().width().isPresent())) {
      return Optional.empty();
    }
    TopologyLevel bound = bindTo.flatMap(BindTo::level).orElse(mapBy.level());
    return Optional.of(
        mapBy.level() == TopologyLevel.HOST
            ? HydraBinding.counted(bound, count.orElse(1), bound, count.orElse(1))
            : HydraBinding.counted(
                mapBy.level(), mapBy.stride().orElse(1), bound, count.orElse(1)));
  }

  private static OptionalInt width(OptionalInt... given) {
    List<Integer> widths =
        Stream.of(given).flatMapToInt(OptionalInt::stream).distinct().boxed().toList();
    if (widths.size() > 1) {
      throw Refusal.badInput(
          "the options ask for both "
              + widths.get(0)
              + " and "
              + widths.get(1)
              + " cores a rank. Give only one of --cpus-per-rank, --map-by ...:PE=n and --bind-to"
              + " core:n.");
    }
    return widths.stream().mapToInt(width -> width).findFirst();
  }

  private static OptionalInt threads(Map<String, String> environment) {
    String levels = environment.getOrDefault("OMP_NUM_THREADS", "");
    int threads = NumberUtils.toInt(StringUtils.substringBefore(levels, ',').strip(), 0);
    return threads > 0 ? OptionalInt.of(threads) : OptionalInt.empty();
  }
}
