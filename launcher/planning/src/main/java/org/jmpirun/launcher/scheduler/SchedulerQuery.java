package org.jmpirun.launcher.scheduler;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.ProcessBuilders;
import org.jmpirun.base.TimedRun;

/** Asks a scheduler, through one of its programs, what the job's variables leave out. */
final class SchedulerQuery {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(60);

  private SchedulerQuery() {}

  /**
   * Returns what the command prints.
   *
   * @throws IOException with the command and why it failed
   */
  static String ask(List<String> command, Map<String, String> environment) throws IOException {
    TimedRun run = TimedRun.of(ProcessBuilders.of(command, environment), TIME_LIMIT);
    if (!run.succeeded()) {
      String cause =
          run.exitCode().isEmpty()
              ? "gave no answer within " + TIME_LIMIT.toSeconds() + " s"
              : "failed, saying \"" + String.join(" / ", run.err().lines().toList()) + "\"";
      throw new IOException(String.join(" ", command) + " " + cause);
    }
    return run.out();
  }
}
