package org.jmpirun.launcher.job.model;

import java.time.Duration;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.posix.Signal;

/**
 * A reason to end a job.
 *
 * @param message for the user; empty where there is nothing to say
 * @param delay how long the ranks may go on before they get the signal
 */
public record EndCause(int exitCode, String message, Signal signal, Duration delay) {
  public static EndCause now(int exitCode, String message) {
    return new EndCause(exitCode, message, Signal.TERM, Duration.ZERO);
  }

  EndCause by(Signal other) {
    return new EndCause(exitCode, message, other, delay);
  }

  public static EndCause of(Refusal refusal) {
    return now(refusal.exitCode(), refusal.getMessage());
  }
}
