package org.jmpirun.launcher.tune;

import java.util.List;
import org.jmpirun.base.Refusal;
import org.jmpirun.tuning.measure.Outcome.Failure;

/**
 * One way to launch a job, in a race with others.
 *
 * @param name differs from every other's in the race
 */
record JobVariant(String name, List<String> options, JobShape shape) {
  static final String DEFAULTS = "the library's defaults";

  /** Without the baseline there is nothing to compare with. */
  static void reportFailure(String name, boolean isBaseline, Failure failure) {
    if (isBaseline) {
      throw Refusal.cannotLaunch("with " + name + ", the job " + failure.reason());
    }
    JmpituneCommand.say("Dropped " + name + ": it " + failure.reason());
  }
}
