package org.jmpirun.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jmpirun.launcher.loop.ManualTimers;
import org.jmpirun.launcher.posix.CpuUse;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuWatchTest {
  private final ManualTimers timers = new ManualTimers();
  private final List<AgentEvent> told = new ArrayList<>();
  private List<Integer> ranks = List.of(1, 2);
  private int readings;

  @Test
  void aSecondJobOnTheSameTwoCpusIsToldOfOnce() {
    watch(second -> new CpuUse(second, second, 2.0 * second));

    timers.pass(3_600_000);

    assertThat(told).containsExactly(new AgentEvent.CpusTaken(0.5));
  }

  @ParameterizedTest
  @CsvSource({
    "the job has twice as many threads as CPUs, 2, 2, 2",
    "others run on CPUs that the ranks don't need, 1, 0, 2",
    "the ranks mostly sleep, 0.01, 0.01, 2",
    "daemons take a little of many CPUs, 127.5, 0.5, 128"
  })
  void nothingIsSaidWhere(String situation, double job, double waiting, double busy) {
    watch(second -> new CpuUse(job * second, waiting * second, busy * second));

    timers.pass(3_600_000);

    assertThat(told).as(situation).isEmpty();
    assertThat(readings).as("two readings a minute").isBetween(100, 130);
  }

  @Test
  void theTimeOfARankThatEndedIsNotPutDownToOthers() {
    watch(second -> new CpuUse(ranks.size() * second, second, (double) second * ranks.size()));
    timers.pass(2000);

    ranks = List.of(1);
    timers.pass(3500);

    assertThat(told).isEmpty();
    assertThat(readings).as("one before the end, and a new start").isEqualTo(2);
  }

  private void watch(LongFunction<CpuUse> atSecond) {
    new CpuWatch(
            () -> ranks,
            _ -> {
              readings++;
              return atSecond.apply(timers.now().getEpochSecond());
            },
            timers,
            told::add)
        .start();
  }
}
