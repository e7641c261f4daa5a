package org.jmpirun.launcher.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostListSyntax;
import org.jmpirun.launcher.hosts.HostNames;
import org.jmpirun.launcher.hosts.HostTally;
import org.jmpirun.launcher.model.Limits;

/** Slurm, whose {@code srun} starts the agents. */
final class Slurm implements Scheduler, TaskLauncher {
  private static final String TASKS = "SLURM_TASKS_PER_NODE";
  private static final String CPUS = "SLURM_JOB_CPUS_PER_NODE";
  private static final String CPUS_PER_TASK = "SLURM_CPUS_PER_TASK";
  private static final String COUNTS_FORM = "4(x2),1";

  private static final String NODE_NAME = "SLURMD_NODENAME";

  private static final Set<String> PER_HOST =
      Set.of(
          NODE_NAME,
          "SLURM_NODEID",
          "SLURM_PROCID",
          "SLURM_LOCALID",
          "SLURM_GTIDS",
          "SLURM_TASK_PID",
          "SLURM_CPUS_ON_NODE");
  private static final List<String> PER_HOST_PREFIXES =
      List.of("SLURM_TOPOLOGY_", "SLURM_STEP", "SLURM_CPU_BIND");

  /** These describe the job's tasks. srun would apply them to an agent, and starve its ranks. */
  private static final List<String> PER_TASK_PREFIXES =
      List.of(
          CPUS_PER_TASK,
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

  /** One agent on each node, with all that the job has there. */
  private static final String AGENT_STEP =
      "--overlap --whole --export=ALL --mpi=none --cpu-bind=none --input=none"
          + " --kill-on-bad-exit=0 --wait=0 --ntasks-per-node=1";

  @Override
  public List<String> names() {
    return List.of("slurm", "srun");
  }

  @Override
  public Optional<TaskLauncher> taskLauncher() {
    return Optional.of(this);
  }

  @Override
  public Optional<String> hostNameVariable() {
    return Optional.of(NODE_NAME);
  }

  @Override
  public boolean isHostSpecific(String variable) {
    return PER_HOST.contains(variable) || PER_HOST_PREFIXES.stream().anyMatch(variable::startsWith);
  }

  @Override
  public String program() {
    return "srun";
  }

  @Override
  public String jobVariable() {
    return "SLURM_JOB_ID";
  }

  @Override
  public boolean isMisledBy(String variable) {
    return PER_TASK_PREFIXES.stream().anyMatch(variable::startsWith);
  }

  @Override
  public List<String> arguments(List<String> hosts, List<String> command) {
    List<String> words = new ArrayList<>(List.of(AGENT_STEP.split(" ")));
    words.add("--nodes=" + hosts.size());
    words.add("--ntasks=" + hosts.size());
    words.add("--nodelist=" + String.join(",", hosts));
    words.addAll(command);
    return words;
  }

  @Override
  public Optional<Allocation> allocation(JobEnvironment job) {
    return Stream.of("SLURM_JOB_NODELIST", "SLURM_NODELIST")
        .filter(job::isSet)
        .findFirst()
        .map(nodeList -> allocation(job, nodeList));
  }

  private Allocation allocation(JobEnvironment job, String nodeList) {
    int width = parse(job, CPUS_PER_TASK, "4", text -> HostListSyntax.number(text, "CPU count"), 0);
    List<Host> hosts =
        parse(job, nodeList, "node[01-04,7],gpu1", text -> hosts(job, text, width), List.of());
    if (hosts.isEmpty()) {
      throw Refusal.badInput(nodeList + " names no host. Unset it outside a Slurm job.");
    }
    return new Allocation(
        hosts,
        nodeList,
        Optional.of(this),
        List.of(),
        width > 0 ? OptionalInt.of(width) : OptionalInt.empty());
  }

  private static List<Host> hosts(JobEnvironment job, String nodeList, int cpusPerTask) {
    List<String> names = new ArrayList<>();
    for (String pattern : HostListSyntax.splitList(nodeList)) {
      names.addAll(HostNames.expand(pattern));
      checkLength(names.size());
    }
    List<Integer> slots = slots(job, names.size(), cpusPerTask);
    HostTally tally = new HostTally(job.thisHost());
    for (int i = 0; i < names.size(); i++) {
      OptionalInt count = slots.isEmpty() ? OptionalInt.empty() : OptionalInt.of(slots.get(i));
      tally.add(names.get(i), Optional.empty(), count);
    }
    return tally.hosts();
  }

  /** In a step such as an interactive shell, the task counts cover only the step's nodes. */
  private static List<Integer> slots(JobEnvironment job, int nodes, int cpusPerTask) {
    List<Integer> tasks = parse(job, TASKS, COUNTS_FORM, Slurm::counts, List.of());
    if (tasks.size() == nodes) {
      return tasks;
    }
    List<Integer> cpus = parse(job, CPUS, COUNTS_FORM, Slurm::counts, List.of());
    if (cpus.size() == nodes || (cpus.isEmpty() && tasks.isEmpty())) {
      return cpus.stream().map(count -> Math.max(1, count / Math.max(1, cpusPerTask))).toList();
    }
    throw Refusal.badInput(
        "%s has counts for %d nodes, but Slurm's node list has %d. Unset it to use every core."
            .formatted(
                tasks.isEmpty() ? CPUS : TASKS, (tasks.isEmpty() ? cpus : tasks).size(), nodes));
  }

  private static List<Integer> counts(String text) {
    List<Integer> counts = new ArrayList<>();
    for (String run : HostListSyntax.splitList(text)) {
      int open = run.endsWith(")") ? run.indexOf("(x") : -1;
      int repeats =
          open < 0
              ? 1
              : HostListSyntax.number(run.substring(open + 2, run.length() - 1), "node count");
      checkLength(counts.size() + repeats);
      int count = HostListSyntax.number(open < 0 ? run : run.substring(0, open), "count");
      counts.addAll(Collections.nCopies(repeats, count));
    }
    return counts;
  }

  private static void checkLength(int nodes) {
    if (nodes > Limits.MAX_HOSTS) {
      throw new HostListException("the list is too long; " + HostTally.limits());
    }
  }

  private static <T> T parse(
      JobEnvironment job, String variable, String form, Function<String, T> parser, T unset) {
    try {
      return job.isSet(variable) ? parser.apply(job.value(variable).strip()) : unset;
    } catch (HostListException e) {
      throw e.at(variable, "The accepted form is " + form);
    }
  }
}
