package org.jmpirun.tuning.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.jmpirun.tuning.measure.Outcome.Timings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RaceTest {
  private static final List<Cell> CELLS = List.of(Cell.PROGRAM);

  @Test
  void equalEntrantsTieHoweverTheCoresFall() {
    Race<String> race = race("NNNNFF", "FNFFFN", 1);

    assertThat(race.ratio("rival", CELLS)).hasToString("1.00 (1.00 to 1.00)");
    assertThat(race.coresMoved()).isTrue();
    assertThat(race.noise()).isEmpty();
  }

  @Test
  void aGainOnOneKindOfCoresShowsThere() {
    assertThat(race("NFNF", "FFNN", 0.5).ratioByCores("rival", CELLS))
        .hasToString("{near cores=0.50 (0.50 to 0.50), far cores=1.00 (1.00 to 1.00)}");
  }

  @Test
  void entrantsThatNeverMetOnLikeCoresProveNothing() {
    Race<String> race = race("NN", "FF", 1);

    assertThat(race.ratio("rival", CELLS)).hasToString("2.00 (too few rounds to tell)");
    assertThat(race.ratio("rival", CELLS).differs()).isFalse();
    assertThat(race.ratioByCores("rival", CELLS)).isEmpty();
  }

  @Test
  void anUnknownDistanceIsNoSignThatCoresMoved() {
    assertThat(race("N?", "NN", 1).coresMoved()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3, 1})
  void driftIsTakenOutAsFarAsTheTimesFollowIt(double following) {
    Random random = new Random(1);
    Function<String, Outcome> job =
        name -> {
          double drift = 1 + random.nextDouble();
          double seconds = (name.equals("rival") ? 0.9 : 1) * Math.pow(drift, following);
          return new Timings(Map.of(Cell.PROGRAM, seconds), drift, 1, 0);
        };
    Budget budget = new Budget(Duration.ofHours(1), () -> 0);
    Race<String> race = new Race<>(List.of("baseline", "rival"), job, budget, Timings::control);
    assertThat(race.run(4).ratio("rival", CELLS)).hasToString("0.90 (0.90 to 0.90)");
  }

  /**
   * Each letter says where a job's cores are. On far ones it takes 2 s, and the baseline 1 s on
   * near ones.
   */
  private static Race<String> race(String baseline, String rival, double rivalOnNearCores) {
    Map<String, Deque<Timings>> jobs =
        Map.of("baseline", jobs(baseline, 1), "rival", jobs(rival, rivalOnNearCores));
    Budget budget = new Budget(Duration.ofHours(1), () -> 0);
    return new Race<>(List.of("baseline", "rival"), name -> jobs.get(name).remove(), budget)
        .run(baseline.length());
  }

  private static Deque<Timings> jobs(String cores, double onNearCores) {
    Deque<Timings> jobs = new ArrayDeque<>();
    for (char letter : cores.toCharArray()) {
      boolean near = letter != 'F';
      double distance = letter == '?' ? 0 : near ? 1e-7 : 5e-7;
      jobs.add(new Timings(Map.of(Cell.PROGRAM, near ? onNearCores : 2), 1, 1, distance));
    }
    return jobs;
  }
}
