package org.jmpirun.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.RankSample;
import org.junit.jupiter.api.Test;

class RankSamplerTest {
  /** A child computes and ends. The shell prints the child's CPU time, and waits. */
  private static final String RANK =
      """
      LC_ALL=C TIMEFORMAT=%U
      compute() { (for ((i = 0; i < 100000; i++)); do :; done); }
      { time compute; } 2>&1
      read
      """;

  /** The kernel rounds its figures down to 0.01 s. */
  private static final double ROUNDING_SECONDS = 0.02;

  @Test
  void theCpuTimeOfAChildThatHasEndedStillCounts() throws IOException {
    Process rank = new ProcessBuilder("bash", "-c", RANK).start();
    try {
      double child = Double.parseDouble(rank.inputReader().readLine());
      RankSample sample =
          RankSampler.sample(new RankId(0, 0), (int) rank.pid(), true, Optional.empty());
      assertThat(sample.cpuSeconds()).isPositive().isGreaterThan(child - ROUNDING_SECONDS);
    } finally {
      rank.destroyForcibly();
    }
  }
}
