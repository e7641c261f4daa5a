package org.jmpirun.launcher.scheduler;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jmpirun.launcher.hosts.Host;

/**
 * A batch system: all that jmpirun knows about one. To add one, implement this and list the class
 * in {@link #all}.
 */
public interface Scheduler {
  /**
   * Where a job has the variables of several, the first one counts. Flux runs inside the others.
   */
  static List<Scheduler> all() {
    return List.of(
        new Flux(), new Lsf(), new Slurm(), new Pbs(), new GridEngine(), new MpiOperator());
  }

  /** The environment, less what the job's scheduler set to steer other launchers. */
  static Map<String, String> usersOwn(Map<String, String> environment) {
    Map<String, String> own = new TreeMap<>(environment);
    for (Scheduler scheduler : all()) {
      if (scheduler.isJob(environment)) {
        own.keySet().removeIf(name -> scheduler.setsForOtherLaunchers(name, environment));
      }
    }
    return own;
  }

  /** The values of {@code --bootstrap} that mean it, its own name first. */
  List<String> names();

  /** Whether these are the variables of one of its jobs. */
  boolean isJob(Map<String, String> environment);

  /** The hosts that it granted; empty outside its jobs. */
  Optional<Allocation> allocation(JobEnvironment job);

  /** Whether a variable of its jobs describes one host, and so must not travel to the others. */
  boolean isHostSpecific(String variable);

  /** Its program for starting agents. Without one they start over SSH. */
  default Optional<TaskLauncher> taskLauncher() {
    return Optional.empty();
  }

  /** The variable that holds its name for the host, which may differ from the host's own. */
  default Optional<String> hostNameVariable() {
    return Optional.empty();
  }

  /** Whether it set this variable itself to steer other launchers, so that it is no user's wish. */
  default boolean setsForOtherLaunchers(String variable, Map<String, String> environment) {
    return false;
  }

  /** By host name, for the hosts whose tasks each get a part of the GPUs granted there. */
  default Map<String, GpuBinding> gpuBindings(Map<String, String> environment) {
    return Map.of();
  }

  /** By host name, the cores that it granted without confining the job to them. */
  default Map<String, List<SocketCore>> grantedCores(JobEnvironment job) {
    return Map.of();
  }

  /** What messages call the source of {@link Host#taskCpus}. */
  default String taskCpusSource() {
    return "the scheduler";
  }
}
