package org.jmpirun.tuning.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.tuning.measure.Outcome.Failure;
import org.jmpirun.tuning.measure.Outcome.Timings;
import org.jmpirun.tuning.measure.Tournament.Standing;
import org.junit.jupiter.api.Test;

/** On a scripted clock. An entrant is an index into the true times, and 0 is the first holder. */
class TournamentTest {
  private static final class Machine implements Tournament.Listener<Integer> {
    final List<Integer> failed = new ArrayList<>();
    final Random random;
    final double scatter;
    IntPredicate crashes = _ -> false;
    double clock;

    /** Of the first run. */
    double delay;

    Machine(long seed, double scatter) {
      random = new Random(31 * seed * seed + seed);
      this.scatter = scatter;
    }

    Tournament<Integer> run(int seconds, double... truth) {
      Budget budget = new Budget(Duration.ofSeconds(seconds), () -> (long) (clock * 1e9));
      Tournament<Integer> tournament =
          new Tournament<>(
              0,
              entrant -> time(entrant, truth[entrant]),
              Duration.ofSeconds((long) truth[0]),
              budget,
              this);
      IntStream.range(1, truth.length).forEach(tournament::enter);
      tournament.run();
      return tournament;
    }

    private Outcome time(int entrant, double usual) {
      double seconds = usual * Math.exp(scatter * random.nextGaussian()) + (clock == 0 ? delay : 0);
      clock += seconds;
      return crashes.test(entrant) ? new Failure("crashed") : Timings.ofProgram(seconds);
    }

    @Override
    public void screening(int challengers) {}

    @Override
    public void raced(Standing<Integer> standing) {}

    @Override
    public void failed(Integer entrant, Failure failure) {
      failed.add(entrant);
    }
  }

  /** A race of 4 rounds takes 80 s, and nobody knows how long the last run will be. */
  @Property(tries = 200, seed = "1")
  void usesItsBudgetAndNoMore(@ForAll @IntRange(min = 1, max = 1000) int seconds) {
    Machine machine = new Machine(seconds, 0.05);

    Tournament<Integer> tournament = machine.run(seconds, 10, 10, 9.8, 9.9, 10, 9.7, 9.8);

    assertThat(machine.clock).isBetween(seconds - 85.0, seconds + 1.0);
    assertThat(tournament.isOpen()).isTrue();
  }

  @Test
  void withNoTimeForARaceNothingRuns() {
    Machine machine = new Machine(1, 0);

    assertThat(machine.run(79, 10, 5, 5).wasCutShort()).isTrue();
    assertThat(machine.clock).isZero();
  }

  @Test
  void oneDisturbedRunDoesNotKeepARaceFromItsLastRound() {
    Machine machine = new Machine(1, 0);
    machine.delay = 30;

    assertThat(machine.run(120, 10, 10).wasCutShort()).isFalse();
    assertThat(machine.clock).isLessThanOrEqualTo(120);
  }

  @Test
  void aGainThatNoiseHidesInFourRoundsIsShownByMore() {
    List<Standing<Integer>> wins = new Machine(1, 0.15).run(3000, 10, 11, 9, 12).wins();

    assertThat(wins).extracting(Standing::challenger).containsExactly(2);
    assertThat(wins.getFirst().rounds()).isGreaterThan(8);
  }

  @Test
  void noiseAloneHardlyEverWinsHoweverLongItMayTry() {
    long flukes =
        IntStream.range(0, 100)
            .filter(seed -> new Machine(seed, 0.1).run(5000, 10, 10, 10, 10, 10, 10).holder() != 0)
            .count();

    assertThat(flukes).isLessThanOrEqualTo(2);
  }

  @Test
  void aWinnerThatFailsLaterGivesItsPlaceToTheNextBest() {
    Machine machine = new Machine(1, 0);
    // Screening takes 37 s, and eight rounds of the first race 120 s.
    machine.crashes = entrant -> entrant == 1 && machine.clock > 170;

    Tournament<Integer> tournament = machine.run(5000, 10, 5, 7, 13);

    assertThat(machine.failed).containsExactly(1);
    assertThat(tournament.wins()).extracting(Standing::challenger).containsExactly(2);
    assertThat(tournament.isOpen()).isFalse();
  }
}
