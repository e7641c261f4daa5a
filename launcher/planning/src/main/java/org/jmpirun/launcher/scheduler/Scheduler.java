package org.jmpirun.launcher.scheduler;

import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.hosts.Host;

/**
 * A batch system: all that jmpirun knows about one. To add one, implement this and list the class
 * in {@link #all}.
 */
public interface Scheduler {
  /** Where a job has the variables of several, the first one counts. */
  static List<Scheduler> all() {
    return List.of(new Lsf(), new Slurm(), new Pbs(), new GridEngine());
  }

  /** The values of {@code --bootstrap} that mean it, its own name first. */
  List<String> names();

  /** The hosts that it granted; empty outside its jobs. */
  Optional<Allocation> allocation(JobEnvironment job);

  /** Its program for starting agents. Without one they start over SSH. */
  default Optional<TaskLauncher> taskLauncher() {
    return Optional.empty();
  }

  /** The variable that holds its name for the host, which may differ from the host's own. */
  default Optional<String> hostNameVariable() {
    return Optional.empty();
  }

  /** Whether a variable of its jobs describes one host, and so must not travel to the others. */
  default boolean isHostSpecific(String variable) {
    return false;
  }

  /** What messages call the source of {@link Host#taskCpus}. */
  default String taskCpusSource() {
    return "the scheduler";
  }
}
