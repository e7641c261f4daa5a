package org.jmpirun.launcher.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostListSyntax;
import org.jmpirun.launcher.hosts.HostNames;
import org.jmpirun.launcher.hosts.HostTally;
import org.jmpirun.launcher.model.Limits;

/**
 * What Slurm's variables say about a whole job, or about one component of a heterogeneous job.
 *
 * @param group the component's number; empty in an ordinary job
 */
record SlurmComponent(Map<String, String> variables, OptionalInt group) {
  static final String NODE_LIST = "SLURM_JOB_NODELIST";
  static final String OLD_NODE_LIST = "SLURM_NODELIST";
  static final String COMPONENTS = "SLURM_HET_SIZE";

  private static final String TASKS = "SLURM_TASKS_PER_NODE";
  private static final String CPUS = "SLURM_JOB_CPUS_PER_NODE";
  private static final String DISTRIBUTION = "SLURM_DISTRIBUTION";
  private static final String COUNTS_FORM = "4(x2),1";

  /** Slurm's own limit. */
  private static final int MOST_COMPONENTS = 128;

  /** None outside a job. */
  static List<SlurmComponent> of(Map<String, String> variables) {
    SlurmComponent whole = new SlurmComponent(variables, OptionalInt.empty());
    if (whole.isSet(COMPONENTS)) {
      return IntStream.range(0, Math.clamp(whole.count(COMPONENTS), 1, MOST_COMPONENTS))
          .mapToObj(group -> new SlurmComponent(variables, OptionalInt.of(group)))
          .toList();
    }
    return whole.isSet(NODE_LIST) || whole.isSet(OLD_NODE_LIST) ? List.of(whole) : List.of();
  }

  String nodeListVariable() {
    return isSet(NODE_LIST) || !isSet(OLD_NODE_LIST) ? NODE_LIST : OLD_NODE_LIST;
  }

  List<String> nodes() {
    List<String> nodes =
        parse(nodeListVariable(), "node[01-04,7],gpu1", SlurmComponent::expand, List.of());
    if (nodes.isEmpty()) {
      throw Refusal.badInput(
          "%s names no host. Unset %s outside a Slurm job."
              .formatted(nameOf(nodeListVariable()), group.isPresent() ? COMPONENTS : "it"));
    }
    return nodes;
  }

  /** 0 if the job doesn't say. */
  int cpusPerTask() {
    return count("SLURM_CPUS_PER_TASK");
  }

  /** Each node's tasks; none if the job doesn't say. */
  List<Integer> slots(int nodes) {
    List<Integer> tasks = parse(TASKS, COUNTS_FORM, SlurmComponent::counts, List.of());
    if (tasks.size() == nodes) {
      return tasks;
    }
    // In a step such as an interactive shell, the task counts cover only the step's nodes.
    List<Integer> cpus = parse(CPUS, COUNTS_FORM, SlurmComponent::counts, List.of());
    if (cpus.size() == nodes || (cpus.isEmpty() && tasks.isEmpty())) {
      int width = Math.max(1, cpusPerTask());
      return cpus.stream().map(count -> Math.max(1, count / width)).toList();
    }
    throw Refusal.badInput(
        "%s has counts for %d nodes, but Slurm's node list has %d. Unset it to use every core."
            .formatted(
                nameOf(tasks.isEmpty() ? CPUS : TASKS),
                (tasks.isEmpty() ? cpus : tasks).size(),
                nodes));
  }

  /** How many consecutive tasks {@code --distribution} gives a node before it turns to the next. */
  OptionalInt planeSize() {
    String overNodes = value(DISTRIBUTION).split("[:,]", 2)[0];
    if (overNodes.startsWith("plane=")) {
      Function<String, Integer> size = _ -> HostListSyntax.number(overNodes.substring(6), "size");
      return OptionalInt.of(Math.max(1, parse(DISTRIBUTION, "plane=4", size, 1)));
    }
    return switch (overNodes) {
      case "cyclic" -> OptionalInt.of(1);
      case "plane" -> OptionalInt.of(Math.max(1, count("SLURM_DIST_PLANESIZE")));
      default -> OptionalInt.empty();
    };
  }

  /** The node of each task under {@code --distribution=arbitrary}; else none. */
  List<String> arbitraryOrder() {
    if (!value(DISTRIBUTION).startsWith("arbitrary")) {
      return List.of();
    }
    if (isSet("SLURM_HOSTFILE")) {
      List<String> nodes = new ArrayList<>();
      SchedulerFile.read("SLURM_HOSTFILE", value("SLURM_HOSTFILE"))
          .eachLine("node names", words -> nodes.addAll(expand(String.join(",", words))));
      return nodes;
    }
    return parse("SLURM_ARBITRARY_NODELIST", "a,b,a", SlurmComponent::expand, List.of());
  }

  /** Empty if it is unset. */
  String value(String variable) {
    return variables.getOrDefault(nameOf(variable), "").strip();
  }

  boolean isSet(String variable) {
    return !value(variable).isEmpty();
  }

  <T> T parse(String variable, String form, Function<String, T> parser, T unset) {
    try {
      return isSet(variable) ? parser.apply(value(variable)) : unset;
    } catch (HostListException e) {
      throw e.at(nameOf(variable), "The accepted form is " + form);
    }
  }

  /** Slurm's lists of nodes; a host file may also write {@code node*4}. */
  static List<String> expand(String list) {
    List<String> names = new ArrayList<>();
    for (String item : HostListSyntax.splitList(list)) {
      String[] parts = item.split("\\*", 2);
      int repeats = parts.length == 2 ? HostListSyntax.number(parts[1], "task count") : 1;
      for (String name : HostNames.expand(parts[0])) {
        checkLength((long) names.size() + repeats);
        names.addAll(Collections.nCopies(repeats, name));
      }
    }
    return names;
  }

  private String nameOf(String variable) {
    return group.isPresent() ? variable + "_HET_GROUP_" + group.getAsInt() : variable;
  }

  private int count(String variable) {
    return parse(variable, "4", text -> HostListSyntax.number(text, "count"), 0);
  }

  private static List<Integer> counts(String text) {
    List<Integer> counts = new ArrayList<>();
    for (String run : HostListSyntax.splitList(text)) {
      int open = run.endsWith(")") ? run.indexOf("(x") : -1;
      int repeats =
          open < 0
              ? 1
              : HostListSyntax.number(run.substring(open + 2, run.length() - 1), "node count");
      checkLength((long) counts.size() + repeats);
      int count = HostListSyntax.number(open < 0 ? run : run.substring(0, open), "count");
      counts.addAll(Collections.nCopies(repeats, count));
    }
    return counts;
  }

  private static void checkLength(long nodes) {
    if (nodes > Limits.MAX_HOSTS) {
      throw new HostListException("the list is too long; " + HostTally.limits());
    }
  }
}
