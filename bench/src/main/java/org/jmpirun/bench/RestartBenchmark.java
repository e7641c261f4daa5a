package org.jmpirun.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.Installation;
import org.jmpirun.bench.support.MeasuredRun;
import org.jmpirun.bench.support.Samples;

/**
 * The time that one restart adds to a job on one host, beside a launch of the same job, which is
 * what a loop in a script would cost. An argument gives the number of rounds.
 */
public final class RestartBenchmark {
  private static final int RESTARTS = 10;

  /** Until the last attempt, rank 0 fails and rank 1 has to be ended. */
  private static final String RANK =
      "[ $JMPIRUN_RESTART_COUNT = $0 ] && exit; [ $JMPIRUN_RANK = 0 ] && exit 1; exec sleep 600";

  private RestartBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    int rounds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 7;
    double[] launches = new double[rounds];
    double[] restarts = new double[rounds];
    for (int round = 0; round < rounds; round++) {
      launches[round] = seconds(0);
      restarts[round] = (seconds(RESTARTS) - launches[round]) / RESTARTS;
    }
    double launch = Samples.median(launches);
    double restart = Samples.median(restarts);
    System.out.printf(
        "a launch takes %.3f s, and a restart %.3f s: %.2f of that%n",
        launch, restart, restart / launch);
  }

  private static double seconds(int restarts) throws IOException, InterruptedException {
    String jmpirun = Installation.current().home().resolve("bin/jmpirun").toString();
    String count = String.valueOf(restarts);
    List<String> words = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" 2>/dev/null", "sh"));
    words.addAll(List.of(jmpirun, "-n", "2", "--max-restarts", count, "sh", "-c", RANK, count));
    return MeasuredRun.of(new ProcessBuilder(words)).seconds();
  }
}
