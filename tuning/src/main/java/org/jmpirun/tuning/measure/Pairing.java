package org.jmpirun.tuning.measure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jmpirun.tuning.measure.Outcome.Timings;

/**
 * Sets each of an entrant's jobs beside one of the baseline's that ran on like {@link Cores}. Where
 * cores stay put, that is the job of the same round.
 */
final class Pairing {
  /** An interval takes this many pairs. */
  private static final int FEWEST = 2;

  private final List<Pair> all = new ArrayList<>();
  private final Map<Cores, List<Pair>> alike = new EnumMap<>(Cores.class);

  private record Pair(Timings own, Timings baseline) {}

  Pairing(List<Timings> own, List<Timings> baseline, Function<Timings, Cores> cores) {
    List<Timings> owns = own.stream().sorted(Comparator.comparing(cores)).toList();
    List<Timings> baselines = baseline.stream().sorted(Comparator.comparing(cores)).toList();
    for (int i = 0; i < owns.size(); i++) {
      Pair pair = new Pair(owns.get(i), baselines.get(i));
      all.add(pair);
      if (cores.apply(pair.own) == cores.apply(pair.baseline)) {
        alike.computeIfAbsent(cores.apply(pair.own), _ -> new ArrayList<>()).add(pair);
      }
    }
  }

  /** Leaves out the pairs on unlike cores. Alone they give an estimate, but prove nothing. */
  Ratio ratio(ToDoubleFunction<Timings> logarithm) {
    List<Pair> fair = alike.values().stream().flatMap(List::stream).toList();
    return fair.size() < FEWEST
        ? new Ratio(ratio(all, logarithm).estimate(), 0, Double.POSITIVE_INFINITY)
        : ratio(fair, logarithm);
  }

  /** For each kind of cores that enough pairs ran on. */
  Map<Cores, Ratio> ratioByCores(ToDoubleFunction<Timings> logarithm) {
    Map<Cores, Ratio> ratios = new EnumMap<>(Cores.class);
    alike.forEach(
        (cores, pairs) -> {
          if (pairs.size() >= FEWEST) {
            ratios.put(cores, ratio(pairs, logarithm));
          }
        });
    return ratios;
  }

  private static Ratio ratio(List<Pair> pairs, ToDoubleFunction<Timings> logarithm) {
    return Ratio.ofLogarithms(
        pairs.stream()
            .mapToDouble(
                pair -> logarithm.applyAsDouble(pair.own) - logarithm.applyAsDouble(pair.baseline))
            .toArray());
  }
}
