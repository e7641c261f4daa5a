package org.jmpirun.launcher.scheduler;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.base.Sysroot;

/**
 * OpenPBS and PBS Professional, whose {@code pbs_tmrsh} starts the agents, and Torque, which has
 * only {@code pbsdsh}. Neither passes on variables, input or output.
 */
final class Pbs implements Scheduler, TaskLauncher.WithCallback {
  private static final String NODE_FILE = "PBS_NODEFILE";
  private static final String TORQUES_PROGRAM = "pbsdsh";
  private static final String INSTALLATION = "PBS_EXEC";

  /** Carries PBS's name for a host to its agent. */
  private static final String HOST_NAME = "_JMPIRUN_HOST";

  private static final Set<String> PER_HOST =
      Set.of(
          HOST_NAME,
          "NCPUS",
          "PBS_JOBDIR",
          "PBS_MOMPORT",
          "PBS_NODENUM",
          "PBS_TASKNUM",
          "PBS_VNODENUM");

  @Override
  public List<String> names() {
    return List.of("pbs", "pbsdsh", "tm");
  }

  @Override
  public boolean isJob(Map<String, String> environment) {
    return environment.containsKey(NODE_FILE);
  }

  @Override
  public Optional<Allocation> allocation(JobEnvironment job) {
    return job.allocationInFile(this, NODE_FILE, SchedulerFile::addSlotPerLine);
  }

  @Override
  public boolean isHostSpecific(String variable) {
    return PER_HOST.contains(variable);
  }

  @Override
  public Optional<TaskLauncher> taskLauncher() {
    return Optional.of(this);
  }

  @Override
  public List<String> programs() {
    return List.of("pbs_tmrsh", TORQUES_PROGRAM);
  }

  @Override
  public boolean canStartTasks(Map<String, String> environment) {
    return isJob(environment) && environment.containsKey("PBS_JOBID");
  }

  /** A job's PATH often lacks PBS's own programs. */
  @Override
  public Optional<String> programFolder(Map<String, String> environment) {
    if (!isJob(environment)) {
      return Optional.empty();
    }
    String configuration = environment.getOrDefault("PBS_CONF_FILE", "/etc/pbs.conf");
    return Optional.ofNullable(environment.get(INSTALLATION))
        .or(() -> Sysroot.LIVE.field(configuration, INSTALLATION + "="))
        .map(folder -> folder + "/bin");
  }

  /** The TM library finds this host's daemon by them. */
  @Override
  public boolean needs(String variable) {
    return isHostSpecific(variable);
  }

  @Override
  public List<Call> calls(JobEnvironment job, String program, List<String> hosts, Agent command) {
    List<Call> calls = new ArrayList<>();
    for (String host : hosts) {
      List<String> words = new ArrayList<>();
      if (Path.of(program).endsWith(TORQUES_PROGRAM)) {
        words.add("-h");
      }
      words.addAll(List.of(host, "/usr/bin/env", HOST_NAME + "=" + host));
      words.addAll(command.words(Optional.of(HOST_NAME)));
      calls.add(new Call(List.of(host), words));
    }
    return calls;
  }
}
