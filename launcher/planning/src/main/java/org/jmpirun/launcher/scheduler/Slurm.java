package org.jmpirun.launcher.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostTally;

/** Slurm, whose {@link Srun} starts the agents. */
final class Slurm implements Scheduler {
  static final String NODE_NAME = "SLURMD_NODENAME";

  private static final Set<String> PER_HOST =
      Set.of(
          NODE_NAME,
          "SLURM_NODEID",
          "SLURM_PROCID",
          "SLURM_LOCALID",
          "SLURM_GTIDS",
          "SLURM_TASK_PID",
          "SLURM_JOB_GPUS",
          "SLURM_CPUS_ON_NODE",
          "SLURM_GPUS_ON_NODE",
          "SLURM_SHARDS_ON_NODE",
          "SLURM_LAUNCH_NODE_IPADDR");
  private static final List<String> PER_HOST_PREFIXES =
      List.of("SLURM_TOPOLOGY_", "SLURM_STEP", "SLURM_CPU_BIND", "SLURM_SRUN_COMM_");

  /** Since 23.11, every job has this option for srun in the variables of Hydra and Open MPI. */
  private static final String EXTERNAL_LAUNCHER = "--external-launcher";

  @Override
  public List<String> names() {
    return List.of("slurm", "srun");
  }

  @Override
  public boolean isJob(Map<String, String> environment) {
    return environment.containsKey(SlurmComponent.NODE_LIST)
        || environment.containsKey(SlurmComponent.OLD_NODE_LIST)
        || environment.containsKey(SlurmComponent.COMPONENTS);
  }

  @Override
  public Optional<TaskLauncher> taskLauncher() {
    return Optional.of(new Srun());
  }

  @Override
  public Optional<String> hostNameVariable() {
    return Optional.of(NODE_NAME);
  }

  @Override
  public boolean isHostSpecific(String variable) {
    return PER_HOST.contains(variable) || PER_HOST_PREFIXES.stream().anyMatch(variable::startsWith);
  }

  /** The bootstrap that it names beside that option is our default in its jobs anyway. */
  @Override
  public boolean setsForOtherLaunchers(String variable, Map<String, String> environment) {
    String value = environment.getOrDefault(variable, "");
    return value.equals(EXTERNAL_LAUNCHER)
        || (value.equals("slurm")
            && variable.endsWith("HYDRA_BOOTSTRAP")
            && environment.containsValue(EXTERNAL_LAUNCHER));
  }

  @Override
  public Map<String, GpuBinding> gpuBindings(Map<String, String> environment) {
    Map<String, GpuBinding> bindings = new HashMap<>();
    for (SlurmComponent component : SlurmComponent.of(environment)) {
      SlurmGpuBinding.of(component)
          .ifPresent(binding -> component.nodes().forEach(node -> bindings.put(node, binding)));
    }
    return bindings;
  }

  @Override
  public Optional<Allocation> allocation(JobEnvironment job) {
    List<SlurmComponent> components = SlurmComponent.of(job.variables());
    if (components.isEmpty()) {
      return Optional.empty();
    }
    String source = components.getFirst().nodeListVariable();
    HostTally tally = new HostTally(job.thisHost());
    List<Integer> rankOrder = new ArrayList<>();
    try {
      components.forEach(component -> rankOrder.addAll(addNodes(component, tally)));
    } catch (HostListException e) {
      throw e.at(source, "Ask for a smaller job");
    }
    // Without a width, ranks divide their host's CPUs, which suits components that differ.
    List<Integer> widths = components.stream().map(SlurmComponent::cpusPerTask).distinct().toList();
    return Optional.of(
        new Allocation(
            tally.hosts(),
            components.size() > 1 ? source + " of " + components.size() + " components" : source,
            Optional.of(this),
            isInBlocks(rankOrder) ? List.of() : rankOrder,
            widths.size() == 1 && widths.getFirst() > 0
                ? OptionalInt.of(widths.getFirst())
                : OptionalInt.empty()));
  }

  /** Returns the host index of each task, in the order in which srun numbers them. */
  private static List<Integer> addNodes(SlurmComponent component, HostTally tally) {
    List<String> nodes = component.nodes();
    List<String> arbitrary = component.arbitraryOrder();
    // Slurm 22.05 reduces that list to each node once, which says nothing.
    if (!arbitrary.isEmpty() && !arbitrary.equals(nodes)) {
      return arbitrary.stream().map(node -> tally.add(node, 1)).toList();
    }
    List<Integer> slots = component.slots(nodes.size());
    List<Integer> hosts = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      OptionalInt count = slots.isEmpty() ? OptionalInt.empty() : OptionalInt.of(slots.get(i));
      if (count.orElse(1) > 0) {
        hosts.add(tally.add(nodes.get(i), Optional.empty(), count));
      }
    }
    return inPlanes(
        hosts,
        slots.stream().mapToInt(count -> count).filter(count -> count > 0).toArray(),
        component.planeSize().orElse(Integer.MAX_VALUE));
  }

  /** Deals so many tasks at a time to each host that has some left. */
  private static List<Integer> inPlanes(List<Integer> hosts, int[] left, int size) {
    List<Integer> order = new ArrayList<>();
    int[] open = IntStream.range(0, left.length).toArray();
    while (open.length > 0) {
      for (int i : open) {
        int dealt = Math.min(size, left[i]);
        order.addAll(Collections.nCopies(dealt, hosts.get(i)));
        left[i] -= dealt;
      }
      open = IntStream.of(open).filter(i -> left[i] > 0).toArray();
    }
    return order;
  }

  private static boolean isInBlocks(List<Integer> order) {
    return IntStream.range(1, order.size()).allMatch(i -> order.get(i - 1) <= order.get(i));
  }
}
