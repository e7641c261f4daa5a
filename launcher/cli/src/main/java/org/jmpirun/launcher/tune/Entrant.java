package org.jmpirun.launcher.tune;

import java.util.List;
import org.jmpirun.base.Refusal;
import org.jmpirun.tuning.measure.Race;

/**
 * One way to launch a job, in a race with others.
 *
 * @param name differs from every other's in the race
 */
record Entrant(String name, List<String> options, JobShape shape) {
  static final String DEFAULTS = "the library's defaults";

  /** Names those that failed. Without the baseline there is nothing to compare with. */
  static void reportFailures(Race<Entrant> race) {
    race.failures()
        .forEach(
            (entrant, failure) -> {
              if (entrant.equals(race.baseline())) {
                throw Refusal.cannotLaunch(
                    "with " + entrant.name() + ", the job " + failure.reason());
              }
              JmpituneCommand.say("Dropped " + entrant.name() + ": it " + failure.reason());
            });
  }
}
