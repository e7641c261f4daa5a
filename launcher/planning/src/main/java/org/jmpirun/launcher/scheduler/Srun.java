package org.jmpirun.launcher.scheduler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;

/** The job step that holds the agents: one on each node, with all that the job has there. */
final class Srun implements TaskLauncher.WithCallback {
  private static final String JOB_ID = "SLURM_JOB_ID";

  private static final String AGENT_STEP =
      "--whole --mem=0 --export=ALL --mpi=none --cpu-bind=none --input=none"
          + " --no-kill --kill-on-bad-exit=0 --wait=0 --ntasks-per-node=1";

  /**
   * These are meant for the job's tasks. Applied to an agent, they would starve its ranks or divert
   * its output.
   */
  private static final List<String> MISLEADING_PREFIXES =
      List.of(
          "SLURM_CPUS_PER_",
          "SRUN_CPUS_PER_TASK",
          "SLURM_TRES_PER_TASK",
          "SLURM_GPUS",
          "SLURM_GPU_BIND",
          "SLURM_TRES_BIND",
          "SLURMD_TRES_BIND",
          "SLURM_MEM_PER_",
          "SLURM_NTASKS_PER_",
          "SLURM_CPU_BIND",
          "SLURM_MEM_BIND",
          "SLURM_DIST",
          "SLURM_ARBITRARY_NODELIST",
          "SLURM_EXACT",
          "SLURM_EXCLUSIVE",
          "SLURM_HINT",
          "SLURM_HOSTFILE",
          "SLURM_LABELIO",
          "SLURM_STDOUTMODE",
          "SLURM_STDERRMODE");

  /**
   * Nodes that one set of srun's options suits.
   *
   * @param gpus on each node; 0 leaves them to Slurm
   * @param fewestGpus on any node of the component
   */
  private record Part(OptionalInt group, int gpus, int fewestGpus) {}

  @Override
  public List<String> programs() {
    return List.of("srun");
  }

  @Override
  public boolean canStartTasks(Map<String, String> environment) {
    return environment.containsKey(JOB_ID);
  }

  @Override
  public boolean isMisledBy(String variable) {
    return MISLEADING_PREFIXES.stream().anyMatch(variable::startsWith);
  }

  /** These concern the whole job, though they begin as the variables of one step do. */
  @Override
  public boolean needs(String variable) {
    return variable.equals("SLURM_STEP_GRES") || variable.equals("SLURM_STEPMGR");
  }

  /**
   * Only a step's own tasks have its credentials for Slingshot, whose first card is cxi0. And the
   * shell of salloc, which has no node name, is outside the job even on one of the job's nodes.
   */
  @Override
  public boolean startsOwnHost(JobEnvironment job, boolean severalHosts) {
    return severalHosts
        || (job.isSet("SLURM_SUBMIT_HOST") && !job.isSet(Slurm.NODE_NAME))
        || Files.exists(Path.of("/dev/cxi0"));
  }

  /** The parts make one heterogeneous step, unless a component would be in it twice. */
  @Override
  public List<Call> calls(JobEnvironment job, String program, List<String> hosts, Agent command) {
    Map<Part, List<String>> parts = parts(job, program, hosts);
    List<Call> calls = new ArrayList<>();
    parts.forEach((part, nodes) -> calls.add(new Call(nodes, arguments(part, nodes, command))));
    List<OptionalInt> groups =
        parts.keySet().stream().map(Part::group).filter(OptionalInt::isPresent).toList();
    if (Set.copyOf(groups).size() < groups.size()) {
      return calls;
    }
    List<String> joined = new ArrayList<>();
    for (Call call : calls) {
      joined.addAll(call.arguments());
      joined.add(":");
    }
    return List.of(new Call(hosts, joined.subList(0, joined.size() - 1)));
  }

  private static Map<Part, List<String>> parts(
      JobEnvironment job, String srun, List<String> hosts) {
    Map<String, Integer> gpus = gpusToAskFor(job, srun);
    Set<String> left = new HashSet<>(hosts);
    Map<Part, List<String>> parts = new LinkedHashMap<>();
    for (SlurmComponent component : SlurmComponent.of(job.variables())) {
      List<String> nodes = component.nodes();
      int fewest = nodes.stream().mapToInt(node -> gpus.getOrDefault(node, 0)).min().orElseThrow();
      for (String node : nodes) {
        if (left.remove(node)) {
          Part part = new Part(component.group(), gpus.getOrDefault(node, 0), fewest);
          parts.computeIfAbsent(part, _ -> new ArrayList<>()).add(node);
        }
      }
    }
    return parts;
  }

  private static List<String> arguments(Part part, List<String> nodes, Agent command) {
    List<String> words = new ArrayList<>(List.of(AGENT_STEP.split(" ")));
    part.group().ifPresent(group -> words.add("--het-group=" + group));
    // Slurm refuses a count per node that any node of the job falls short of.
    boolean byTotal = part.gpus() > part.fewestGpus();
    if (byTotal) {
      words.add("--gpus=" + part.gpus() * nodes.size());
    } else if (part.gpus() > 0) {
      words.add("--gpus-per-node=" + part.gpus());
    }
    // In 22.05, a step that overlaps gets only a part of a total that spans nodes.
    if (!byTotal || nodes.size() == 1) {
      words.add("--overlap");
    }
    words.add("--nodes=" + nodes.size());
    words.add("--ntasks=" + nodes.size());
    words.add("--nodelist=" + String.join(",", nodes));
    words.addAll(command.words(Optional.of(Slurm.NODE_NAME)));
    return words;
  }

  /**
   * A step inherits the job's request for GPUs. One that counts by task, socket or job gives a lone
   * task too few, and no variable says how many each node has.
   */
  private static Map<String, Integer> gpusToAskFor(JobEnvironment job, String srun) {
    boolean hasGpus =
        job.variables().entrySet().stream()
            .anyMatch(v -> v.toString().matches("SLURM_(\\w*GPU|TRES_PER_TASK.*gpu).*"));
    if (!hasGpus) {
      return Map.of();
    }
    String scontrol = Path.of(srun).resolveSibling("scontrol").toString();
    try {
      return gpusByNode(
          SchedulerQuery.ask(
              List.of(scontrol, "--details", "show", "job", job.value(JOB_ID)), job.variables()));
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "cannot learn which GPUs the job has: %s. Check that scontrol works inside the job"
              .formatted(e.getMessage()));
    }
  }

  /** Reads lines such as {@code Nodes=n[1-2] CPU_IDs=0-3 Mem=800 GRES=gpu:a100:2(IDX:0-1)}. */
  static Map<String, Integer> gpusByNode(String description) {
    Pattern notByNode = Pattern.compile("TresPer(Job|Task|Socket)=\\S*gpu|NtasksPerTRES");
    Pattern nodeLine = Pattern.compile("(?m)^\\s*Nodes=(\\S+) CPU_IDs=.* GRES=(\\S*)");
    Pattern count = Pattern.compile("(?:^|,)gpu(?::[^:,(]+)?:(\\d+)\\(");
    Map<String, Integer> gpus = new HashMap<>();
    for (String component : description.split("(?m)^(?=JobId=)", -1)) {
      Matcher line = nodeLine.matcher(notByNode.matcher(component).find() ? component : "");
      while (line.find()) {
        int total =
            count
                .matcher(line.group(2))
                .results()
                .mapToInt(m -> Integer.parseInt(m.group(1)))
                .sum();
        SlurmComponent.expand(line.group(1)).forEach(node -> gpus.putIfAbsent(node, total));
      }
    }
    return gpus;
  }
}
