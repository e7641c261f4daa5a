package org.jmpirun.launcher.job.model;

import java.time.Duration;

/**
 * How a job treats its ranks when something goes wrong.
 *
 * @param keepGoing whether the others run on after a rank has failed
 * @param gracePeriod from the signal that asks the ranks to end until SIGKILL
 */
public record FailurePolicy(boolean keepGoing, Duration gracePeriod, EndingRules rules) {
  public static final FailurePolicy DEFAULT =
      new FailurePolicy(false, Duration.ofSeconds(3), EndingRules.DEFAULT);
}
