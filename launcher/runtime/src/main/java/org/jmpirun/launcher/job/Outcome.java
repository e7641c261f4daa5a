package org.jmpirun.launcher.job;

import java.time.Duration;
import org.jmpirun.launcher.posix.Signal;

/**
 * A reason to end a job.
 *
 * @param cause for the user; empty where there is nothing to say
 * @param patience how long the other ranks may go on before they get the signal
 */
record Outcome(int exitCode, String cause, Signal signal, Duration patience) {
  static Outcome now(int exitCode, String cause) {
    return new Outcome(exitCode, cause, Signal.TERM, Duration.ZERO);
  }
}
