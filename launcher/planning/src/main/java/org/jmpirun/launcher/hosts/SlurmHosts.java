package org.jmpirun.launcher.hosts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Allocation.Scheduler;

/** Reads a Slurm job's allocation. */
final class SlurmHosts {
  private static final String TASKS = "SLURM_TASKS_PER_NODE";
  private static final String CPUS = "SLURM_JOB_CPUS_PER_NODE";
  private static final String CPUS_PER_TASK = "SLURM_CPUS_PER_TASK";
  private static final String COUNTS_FORM = "4(x2),1";

  private final Map<String, String> environment;
  private final ThisHost thisHost;

  SlurmHosts(Map<String, String> environment, ThisHost thisHost) {
    this.environment = environment;
    this.thisHost = thisHost;
  }

  Optional<Allocation> read() {
    return Stream.of("SLURM_JOB_NODELIST", "SLURM_NODELIST")
        .filter(this::isSet)
        .findFirst()
        .map(this::allocation);
  }

  private Allocation allocation(String nodeList) {
    int width = parse(CPUS_PER_TASK, "4", text -> Words.number(text, "CPU count"), 0);
    List<Host> hosts = parse(nodeList, "node[01-04,7],gpu1", text -> hosts(text, width), List.of());
    if (hosts.isEmpty()) {
      throw Refusal.badInput(nodeList + " names no host. Unset it outside a Slurm job.");
    }
    return new Allocation(
        hosts,
        nodeList,
        Optional.of(Scheduler.SLURM),
        List.of(),
        width > 0 ? OptionalInt.of(width) : OptionalInt.empty());
  }

  private List<Host> hosts(String nodeList, int cpusPerTask) {
    List<String> names = new ArrayList<>();
    for (String pattern : Words.splitList(nodeList)) {
      names.addAll(HostNames.expand(pattern));
      checkLength(names.size());
    }
    List<Integer> slots = slots(names.size(), cpusPerTask);
    HostTally tally = new HostTally(thisHost);
    for (int i = 0; i < names.size(); i++) {
      OptionalInt count = slots.isEmpty() ? OptionalInt.empty() : OptionalInt.of(slots.get(i));
      tally.add(names.get(i), Optional.empty(), count);
    }
    return tally.hosts();
  }

  /** In a step such as an interactive shell, the task counts cover only the step's nodes. */
  private List<Integer> slots(int nodes, int cpusPerTask) {
    List<Integer> tasks = parse(TASKS, COUNTS_FORM, SlurmHosts::counts, List.of());
    if (tasks.size() == nodes) {
      return tasks;
    }
    List<Integer> cpus = parse(CPUS, COUNTS_FORM, SlurmHosts::counts, List.of());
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
    for (String run : Words.splitList(text)) {
      int open = run.endsWith(")") ? run.indexOf("(x") : -1;
      int repeats =
          open < 0 ? 1 : Words.number(run.substring(open + 2, run.length() - 1), "node count");
      checkLength(counts.size() + repeats);
      int count = Words.number(open < 0 ? run : run.substring(0, open), "count");
      counts.addAll(Collections.nCopies(repeats, count));
    }
    return counts;
  }

  private static void checkLength(int nodes) {
    if (nodes > HostTally.MOST_HOSTS) {
      throw new BadEntry("the list is too long; " + HostTally.LIMITS);
    }
  }

  private <T> T parse(String variable, String form, Function<String, T> parser, T unset) {
    try {
      return isSet(variable) ? parser.apply(environment.getOrDefault(variable, "").strip()) : unset;
    } catch (BadEntry e) {
      throw e.at(variable, "The accepted form is " + form);
    }
  }

  private boolean isSet(String variable) {
    return !environment.getOrDefault(variable, "").isBlank();
  }
}
