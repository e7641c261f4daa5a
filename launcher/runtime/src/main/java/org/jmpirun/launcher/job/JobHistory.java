package org.jmpirun.launcher.job;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.job.console.StdinHistory;
import org.jmpirun.launcher.model.JobId;

/**
 * What one attempt at a job hands on to the next.
 *
 * @param restarts 0 for the first attempt
 * @param outputFiles those that hold the job's output, and are appended to
 */
record JobHistory(JobId id, int restarts, Set<Path> outputFiles, StdinHistory stdin) {
  static JobHistory begin(JobConsole console, boolean mayRestart) {
    StdinHistory stdin = new StdinHistory(mayRestart ? console.stdin() : Optional.empty());
    return new JobHistory(JobId.create(), 0, ConcurrentHashMap.newKeySet(), stdin);
  }

  /** Throws a {@link Refusal} if the next attempt can't have the same input. */
  JobHistory afterFailure() {
    stdin.rewind();
    return new JobHistory(id, restarts + 1, outputFiles, stdin);
  }
}
