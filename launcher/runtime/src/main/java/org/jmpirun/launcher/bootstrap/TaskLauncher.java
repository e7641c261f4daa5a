package org.jmpirun.launcher.bootstrap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A scheduler's program that starts one task on each of many hosts. */
enum TaskLauncher {
  /** LSF allows no concurrent calls, so one call serves all hosts. */
  BLAUNCH("lsf", "blaunch", "LSB_JOBID") {
    @Override
    List<String> arguments(List<String> hosts, List<String> task) {
      List<String> words = new ArrayList<>(List.of("-n", "-z", String.join(" ", hosts)));
      // blaunch joins the words and hands them to a shell.
      task.stream().map(AgentCommand::quote).forEach(words::add);
      return words;
    }
  },

  SRUN("slurm", "srun", "SLURM_JOB_ID") {
    @Override
    List<String> arguments(List<String> hosts, List<String> task) {
      List<String> words =
          new ArrayList<>(
              List.of(
                  "--overlap",
                  "--whole",
                  "--export=ALL",
                  "--mpi=none",
                  "--cpu-bind=none",
                  "--input=none",
                  "--kill-on-bad-exit=0",
                  "--wait=0",
                  "--ntasks-per-node=1",
                  "--nodes=" + hosts.size(),
                  "--ntasks=" + hosts.size(),
                  "--nodelist=" + String.join(",", hosts)));
      words.addAll(task);
      return words;
    }
  };

  /** These describe the job's tasks. srun would apply them to an agent, and starve its ranks. */
  private static final List<String> PER_TASK_VARIABLES =
      List.of(
          "SLURM_CPUS_PER_TASK",
          "SRUN_CPUS_PER_TASK",
          "SLURM_TRES_PER_TASK",
          "SLURM_GPUS_PER_TASK",
          "SLURM_GPU_BIND",
          "SLURM_TRES_BIND",
          "SLURM_NTASKS_PER_",
          "SLURM_CPU_BIND",
          "SLURM_MEM_BIND",
          "SLURM_DISTRIBUTION",
          "SLURM_EXACT",
          "SLURM_HINT",
          "SLURM_HOSTFILE",
          "SLURM_LABELIO");

  private final String bootstrap;
  private final String program;
  private final String jobVariable;

  TaskLauncher(String bootstrap, String program, String jobVariable) {
    this.bootstrap = bootstrap;
    this.program = program;
    this.jobVariable = jobVariable;
  }

  abstract List<String> arguments(List<String> hosts, List<String> task);

  /** Its name for {@code --bootstrap}. */
  String bootstrap() {
    return bootstrap;
  }

  String program() {
    return program;
  }

  /** What the scheduler sets inside a job. */
  String jobVariable() {
    return jobVariable;
  }

  static Map<String, String> environment(Map<String, String> heads, JobSecret secret) {
    Map<String, String> environment = new HashMap<>(heads);
    environment.keySet().removeIf(name -> PER_TASK_VARIABLES.stream().anyMatch(name::startsWith));
    environment.put(JobSecret.VARIABLE, secret.value());
    return environment;
  }
}
