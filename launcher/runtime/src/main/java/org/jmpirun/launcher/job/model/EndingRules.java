package org.jmpirun.launcher.job.model;

import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;

/**
 * Which of a rank's endings are no failure, and which signal asks ranks to end.
 *
 * @param anyExitCode whether a rank may exit with any code. Death by a signal still fails the job
 * @param optionalFinalize whether a rank may exit without {@code MPI_Finalize}
 */
public record EndingRules(
    boolean anyExitCode, boolean optionalFinalize, Signal atTimeLimit, Signal afterFailure) {
  public static final EndingRules DEFAULT = new EndingRules(false, false, Signal.TERM, Signal.TERM);

  boolean excuses(AgentEvent.Exited exit) {
    return exit.exitCode() == 0 ? optionalFinalize : anyExitCode && exit.signal() == 0;
  }
}
