package org.jmpirun.tuning.measure;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;
import org.jmpirun.tuning.measure.Outcome.Failure;
import org.jmpirun.tuning.measure.Outcome.Timings;

/**
 * Runs entrants in turn, round after round, so that a change in the machine's state hits all alike.
 * An entrant that fails is out. The first is the baseline; without it the race is over.
 *
 * @param <E> what is compared; no two may be equal
 */
public final class Race<E> {
  /** With fewer, no realistic gain is outside the confidence interval. */
  public static final int FEWEST_ROUNDS = 4;

  /** A rank that spins gets nearly all of a CPU when it has one to itself. */
  private static final double LEAST_CPU_SHARE = 0.75;

  /** Of the logarithm of the baseline's time, from round to round. */
  private static final double MOST_SCATTER = 0.25;

  private final E baseline;
  private final Function<E, Outcome> job;
  private final Budget budget;
  private final ToDoubleFunction<Timings> yardstick;
  private final Map<E, List<Timings>> timings = new LinkedHashMap<>();
  private final Map<E, Failure> failures = new LinkedHashMap<>();

  public Race(List<E> entrants, Function<E, Outcome> job, Budget budget) {
    this(entrants, job, budget, _ -> 1);
  }

  /** The yardstick is a time in each job that no entrant affects; see {@link Drift}. */
  public Race(
      List<E> entrants,
      Function<E, Outcome> job,
      Budget budget,
      ToDoubleFunction<Timings> yardstick) {
    this.yardstick = yardstick;
    baseline = entrants.getFirst();
    this.job = job;
    this.budget = budget;
    entrants.forEach(entrant -> timings.put(entrant, new ArrayList<>()));
  }

  /** Runs this many more rounds, or as many as the budget holds. */
  public Race<E> run(long rounds) {
    for (long i = 0; i < rounds && budget.jobsLeft() >= timings.size(); i++) {
      runRound();
    }
    return this;
  }

  /** Runs one round whatever time is left. An interrupted round counts for nothing. */
  public void runRound() {
    // Every other round runs backwards, which cancels a steady drift.
    List<E> order = rounds() % 2 == 0 ? entrants() : entrants().reversed();
    Map<E, Timings> round = new LinkedHashMap<>();
    for (E entrant : order) {
      if (isOver()) {
        return;
      }
      Outcome outcome = budget.spendOn(() -> job.apply(entrant));
      if (outcome instanceof Timings result) {
        round.put(entrant, result);
      } else if (outcome instanceof Failure failure && !budget.isInterrupted()) {
        failures.put(entrant, failure);
        timings.remove(entrant);
      }
    }
    if (!isOver()) {
      round.forEach((entrant, result) -> timingsOf(entrant).add(result));
    }
  }

  public boolean isOver() {
    return budget.isInterrupted() || failures.containsKey(baseline);
  }

  public E baseline() {
    return baseline;
  }

  /** Those still in, the baseline first. */
  public List<E> entrants() {
    return List.copyOf(timings.keySet());
  }

  /** Those still in that have been timed against the baseline. */
  public List<E> challengers() {
    return rounds() == 0 ? List.of() : entrants().subList(1, timings.size());
  }

  public Map<E, Failure> failures() {
    return failures;
  }

  public int rounds() {
    return timingsOf(baseline).size();
  }

  public List<Timings> timingsOf(E entrant) {
    return timings.getOrDefault(entrant, List.of());
  }

  /** The entrant's time over the baseline's, for the cells together. */
  public Ratio ratio(E entrant, List<Cell> cells) {
    return pairing(entrant).ratio(logarithm(cells));
  }

  /** The same for each kind of cores that the entrant met the baseline on more than once. */
  public Map<Cores, Ratio> ratioByCores(E entrant, List<Cell> cells) {
    return pairing(entrant).ratioByCores(logarithm(cells));
  }

  /** Whether some jobs ran on near cores and others on far ones. */
  public boolean coresMoved() {
    return runs().map(cores()).distinct().count() > 1;
  }

  /** Where the cores were in one of this race's jobs, beside its other jobs. */
  public Cores coresOf(Timings run) {
    return cores().apply(run);
  }

  public double medianSeconds(E entrant, Cell cell) {
    return StatUtils.percentile(
        timingsOf(entrant).stream().mapToDouble(t -> t.of(cell)).toArray(), 50);
  }

  /** A warning, if the machine was too busy for small differences to show. */
  public Optional<String> noise() {
    if (rounds() == 0) {
      return Optional.empty();
    }
    List<Timings> runs = timingsOf(baseline);
    double share = StatUtils.percentile(runs.stream().mapToDouble(Timings::cpuShare).toArray(), 50);
    List<Cell> cells = List.copyOf(runs.getFirst().seconds().keySet());
    double scatter = scatter(runs, cells);
    if (share >= LEAST_CPU_SHARE && scatter <= MOST_SCATTER) {
      return Optional.empty();
    }
    String sign =
        share < LEAST_CPU_SHARE
            ? "a rank had only " + Math.round(100 * share) + "% of a CPU"
            : "equal runs differ by about " + Math.round(100 * Math.expm1(scatter)) + "%";
    return Optional.of(
        ("the timings are noisy (" + sign + "), so real differences may not show.")
            + " Measure on idle hosts, with a core for each rank.");
  }

  /** On the kind of cores that most of the runs had, since pairing takes out the difference. */
  private double scatter(List<Timings> runs, List<Cell> cells) {
    List<Timings> alike =
        Collections.max(
            runs.stream().collect(groupingBy(cores())).values(), comparingInt(List::size));
    return new DescriptiveStatistics(alike.stream().mapToDouble(logarithm(cells)).toArray())
        .getStandardDeviation();
  }

  private ToDoubleFunction<Timings> logarithm(List<Cell> cells) {
    return Drift.removed(timings.values(), yardstick, cells);
  }

  private Pairing pairing(E entrant) {
    return new Pairing(timingsOf(entrant), timingsOf(baseline), cores());
  }

  private Function<Timings, Cores> cores() {
    double shortest = runs().mapToDouble(Timings::coreDistance).min().orElse(0);
    return run -> Cores.at(run.coreDistance(), shortest);
  }

  private Stream<Timings> runs() {
    return timings.values().stream().flatMap(List::stream);
  }
}
