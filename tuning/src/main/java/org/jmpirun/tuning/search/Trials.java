package org.jmpirun.tuning.search;

import org.jmpirun.tuning.measure.Outcome;
import org.jmpirun.tuning.measure.Workload;

/** The search's way to run jobs and to speak. */
public interface Trials {
  /** Checks and times the workload in a new job, with the candidate as the tuning for its size. */
  Outcome run(Candidate candidate, Workload workload);

  void say(String progress);
}
