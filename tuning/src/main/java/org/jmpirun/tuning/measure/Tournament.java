package org.jmpirun.tuning.measure;

import static java.util.Comparator.comparingDouble;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;
import org.jmpirun.tuning.measure.Outcome.Failure;
import org.jmpirun.tuning.measure.Outcome.Timings;

/**
 * Finds the fastest way to run a program, where each run is dear. Single runs screen the
 * challengers. The most promising then races the holder, and takes its place if it wins. Only races
 * are evidence, since the best of many noisy runs flatters itself. A race that noise leaves open is
 * taken up again, until all are decided or the budget ends.
 *
 * @param <E> a way to run it; no two may be equal
 */
public final class Tournament<E> {
  private static final List<Cell> WHOLE = List.of(Cell.PROGRAM);

  /** Of the time left. */
  private static final double SHARE_FOR_SCREENING = 0.4;

  /** A win is put to the test of as many rounds again, if they take at most this share. */
  private static final double SHARE_FOR_PROOF = 0.25;

  /** A challenger is given this much benefit of the doubt after one run, and less after more. */
  private static final double DOUBT = 0.1;

  /** A run that took more than this many times the usual was disturbed, and foretells nothing. */
  private static final double SLOW_RUN = 1.25;

  /** A race that has ended, or is open, with the challenger's time over the holder's. */
  public record Standing<E>(E challenger, E holder, int rounds, Ratio ratio) {}

  /** Hears how it goes. */
  public interface Listener<E> {
    void screening(int challengers);

    void raced(Standing<E> standing);

    /** It is out. Where that is the first holder, the tournament is over. */
    void failed(E entrant, Failure failure);
  }

  private final E firstHolder;
  private final Function<E, Outcome> job;
  private final Budget budget;
  private final Listener<E> listener;
  private final List<E> challengers = new ArrayList<>();
  private final List<Standing<E>> wins = new ArrayList<>();

  /** Against the present holder. */
  private final Map<E, Race<E>> races = new HashMap<>();

  /** Of the seconds of every run. */
  private final Map<E, DescriptiveStatistics> logarithms = new HashMap<>();

  private double longestSeconds;
  private Optional<String> noise = Optional.empty();
  private boolean anyRaced;

  /** A run is taken to last as long as the estimate, until one has lasted longer. */
  public Tournament(
      E holder, Function<E, Outcome> job, Duration estimate, Budget budget, Listener<E> listener) {
    firstHolder = holder;
    this.job = job;
    this.budget = budget;
    this.listener = listener;
    longestSeconds = seconds(estimate);
  }

  /** Where time is short, those that came first are tried. */
  public void enter(E challenger) {
    challengers.add(challenger);
  }

  /** Goes on until no challenger is left, or no time. More may be entered afterwards. */
  public void run() {
    for (Optional<E> next = next(); next.isPresent(); next = next()) {
      race(next.get());
    }
  }

  public E holder() {
    return wins.isEmpty() ? firstHolder : wins.getLast().challenger();
  }

  /** The races that led to the holder, in order. */
  public List<Standing<E>> wins() {
    return List.copyOf(wins);
  }

  /** Whether the budget ended with challengers that were neither beaten nor winners. */
  public boolean isOpen() {
    return !challengers.isEmpty();
  }

  /** Whether it ended before any race could show anything. */
  public boolean wasCutShort() {
    return isOpen() && !anyRaced;
  }

  /** A warning, if a race found the machine busy. */
  public Optional<String> noise() {
    return noise;
  }

  private Optional<E> next() {
    if (challengers.size() > 1 && !challengers.stream().allMatch(logarithms::containsKey)) {
      screen();
    }
    List<E> timed = challengers.stream().filter(logarithms::containsKey).toList();
    return (timed.isEmpty() ? challengers.stream().limit(1) : timed.stream())
        .filter(challenger -> fits(challenger, Math.max(1, roundsLacking(challenger)), 1))
        .min(comparingDouble(this::hope));
  }

  /** Runs each new challenger once, then the faster half again, and so on. */
  private void screen() {
    double reserve = (1 - SHARE_FOR_SCREENING) * seconds(budget.left());
    List<E> field = challengers.stream().filter(c -> !logarithms.containsKey(c)).toList();
    if (canScreen(field.getFirst(), reserve)) {
      listener.screening(field.size());
    }
    do {
      for (E challenger : field) {
        if (!canScreen(challenger, reserve)) {
          return;
        }
        if (time(challenger) instanceof Failure failure && !budget.isInterrupted()) {
          drop(challenger, failure);
        }
      }
      field =
          field.stream()
              .filter(challengers::contains)
              .sorted(comparingDouble(this::expectedSeconds))
              .limit((field.size() + 1) / 2)
              .toList();
    } while (field.size() > 1);
  }

  /** Time for a race, with a round to spare, must be left afterwards. */
  private boolean canScreen(E challenger, double reserve) {
    double fastest = challengers.stream().mapToDouble(this::expectedSeconds).min().orElse(0);
    double race = (Race.FEWEST_ROUNDS + 1) * (expectedSeconds(holder()) + fastest);
    return !budget.isInterrupted()
        && seconds(budget.left()) - expectedSeconds(challenger) >= Math.max(reserve, race);
  }

  private void race(E challenger) {
    E holder = holder();
    Race<E> race =
        races.computeIfAbsent(
            challenger, _ -> new Race<>(List.of(holder, challenger), this::time, budget));
    extend(race, challenger);
    if (race.failures().isEmpty()
        && roundsLacking(challenger) <= 0
        && race.ratio(challenger, WHOLE).isFaster()
        && fits(challenger, race.rounds(), SHARE_FOR_PROOF)) {
      extend(race, challenger);
    }
    if (!race.failures().isEmpty()) {
      race.failures().forEach(this::drop);
    } else if (roundsLacking(challenger) <= 0) {
      judge(new Standing<>(challenger, holder, race.rounds(), race.ratio(challenger, WHOLE)));
      noise = noise.or(race::noise);
    }
  }

  /** Doubles the rounds: every look at a race is another chance for a fluke, so looks are few. */
  private void extend(Race<E> race, E challenger) {
    int wanted = Math.max(Race.FEWEST_ROUNDS, 2 * race.rounds());
    while (race.rounds() < wanted && race.failures().isEmpty() && fits(challenger, 1, 1)) {
      race.runRound();
    }
  }

  private void judge(Standing<E> standing) {
    anyRaced = true;
    listener.raced(standing);
    if (standing.ratio().isFaster()) {
      wins.add(standing);
      races.clear();
    }
    if (standing.ratio().isFaster() || standing.ratio().rulesOutAGain()) {
      challengers.remove(standing.challenger());
    }
  }

  /** A winner that fails later can't be trusted, and gives its place back. */
  private void drop(E entrant, Failure failure) {
    if (entrant.equals(firstHolder)) {
      challengers.clear();
    } else if (entrant.equals(holder())) {
      wins.removeLast();
      races.clear();
    }
    challengers.remove(entrant);
    listener.failed(entrant, failure);
  }

  private Outcome time(E entrant) {
    Outcome outcome = job.apply(entrant);
    if (outcome instanceof Timings timings) {
      double seconds = timings.of(Cell.PROGRAM);
      logarithms
          .computeIfAbsent(entrant, _ -> new DescriptiveStatistics())
          .addValue(Math.log(seconds));
      longestSeconds = Math.max(longestSeconds, seconds);
    }
    return outcome;
  }

  private int roundsLacking(E challenger) {
    Race<E> race = races.get(challenger);
    return Race.FEWEST_ROUNDS - (race == null ? 0 : race.rounds());
  }

  /** Whether so many rounds take at most this share of the time left. The last may be slow. */
  private boolean fits(E challenger, int rounds, double share) {
    double usual = expectedSeconds(holder()) + expectedSeconds(challenger);
    double slow = Stream.of(holder(), challenger).mapToDouble(this::slowSeconds).sum();
    return !budget.isInterrupted() && (rounds - 1) * usual + slow < share * seconds(budget.left());
  }

  /** The logarithm of the time that it may turn out to take. */
  private double hope(E challenger) {
    DescriptiveStatistics runs = logarithms.get(challenger);
    return runs == null ? 0 : runs.getMean() - DOUBT / Math.sqrt((double) runs.getN());
  }

  private double expectedSeconds(E entrant) {
    DescriptiveStatistics runs = logarithms.get(entrant);
    return runs == null ? longestSeconds : Math.exp(runs.getMean());
  }

  private double slowSeconds(E entrant) {
    DescriptiveStatistics runs = logarithms.get(entrant);
    return runs == null
        ? longestSeconds
        : Math.min(Math.exp(runs.getMax()), SLOW_RUN * expectedSeconds(entrant));
  }

  private static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
