package org.jmpirun.launcher.tune;

import java.nio.file.Path;
import java.util.List;
import org.jmpirun.tuning.measure.Outcome;
import org.jmpirun.tuning.measure.Workload;

/** What a search needs of the machine. Options are jmpirun's. */
interface JobLauncher {
  /**
   * Plans the program's job or, without one, the timer's. What {@code jmpirun} refuses is refused
   * with its words and code.
   */
  JobShape shape(LaunchFlags flags, List<String> program);

  Outcome timeCollectives(List<String> options, Workload workload);

  /** The time from start to end, launch included. */
  Outcome timeProgram(List<String> options, List<String> program);

  /** Saves text in a file that lasts until the next call. */
  Path candidateFile(String text);
}
