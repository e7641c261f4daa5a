package org.jmpirun.launcher.tune;

import java.util.List;
import org.jmpirun.base.Refusal;
import org.jmpirun.tuning.measure.Race;

/**
 * One way to launch a job, in a race with others.
 *
 * @param name differs from every other's in the race
 */
record JobVariant(String name, List<String> options, JobShape shape) {
  static final String DEFAULTS = "the library's defaults";

  /** Names those that failed. Without the baseline there is nothing to compare with. */
  static void reportFailures(Race<JobVariant> race) {
    race.failures()
        .forEach(
            (variant, failure) -> {
              if (variant.equals(race.baseline())) {
                throw Refusal.cannotLaunch(
                    "with " + variant.name() + ", the job " + failure.reason());
              }
              JmpituneCommand.say("Dropped " + variant.name() + ": it " + failure.reason());
            });
  }
}
