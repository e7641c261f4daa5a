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
    OptionalInt threads) {

  static PlacementPolicy of(PlacementRequest request) {
    MapBy mapBy = request.mapBy().map(MapBy::parse).orElse(MapBy.DEFAULT);
    Optional<BindTo> bindTo = request.bindTo().map(BindTo::parse);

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
    boolean byOptions = bindTo.isPresent() || width.isPresent() || mapBy.placesWithinHosts();
    OptionalInt threads = threads(request.environment());
    IntelPinning intel = IntelPinning.of(request.environment(), threads);
    return new PlacementPolicy(
        mapBy,
        bindTo.isPresent() ? bound.isPresent() : byOptions || intel.enabled(),
        bound,
        width,
        threadsAreCores ? TopologyLevel.THREAD : TopologyLevel.CORE,
        byOptions,
        intel,
        threads);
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
