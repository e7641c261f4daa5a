package org.jmpirun.launcher.job.model;

import java.time.Duration;

/**
 * How a job treats its ranks when something goes wrong.
 *
 * @param keepGoing whether the others run on after a rank has failed
 * @param ulfm whether the others are told of a failed rank or host, and may outlive it
 * @param gracePeriod from the signal that asks the ranks to end until SIGKILL
 */
public record FailurePolicy(
    boolean keepGoing, boolean ulfm, Duration gracePeriod, EndingRules rules) {
  public static final FailurePolicy DEFAULT =
      new FailurePolicy(false, false, Duration.ofSeconds(3), EndingRules.DEFAULT);
}
