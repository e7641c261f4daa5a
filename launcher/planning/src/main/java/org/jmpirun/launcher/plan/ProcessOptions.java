package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.topology.Topology;

/**
 * How each rank's process is started, beyond its program's own command.
 *
 * @param execAgent the words to put before every rank's command
 * @param tools the first that has a rank is put before its command
 * @param indexNames whether {@code argv[0]} ends in a dash and the rank
 * @param mergeStreams whether a rank's stderr is its stdout
 * @param memoryKinds the value of {@code --memory-alloc-kinds}
 * @param processSets each program's {@code --pset}, or an empty text
 */
public record ProcessOptions(
    List<String> execAgent,
    List<RankTool> tools,
    boolean indexNames,
    boolean mergeStreams,
    Optional<MemoryPolicy> memory,
    Optional<String> memoryKinds,
    List<String> processSets) {
  public static final ProcessOptions NONE =
      new ProcessOptions(
          List.of(), List.of(), false, false, Optional.empty(), Optional.empty(), List.of());

  /** What holds on a host whose CPU has this name. */
  ProcessOptions on(Topology topology, String platform) {
    return new ProcessOptions(
        execAgent,
        tools.stream().filter(tool -> tool.platform().orElse(platform).equals(platform)).toList(),
        indexNames,
        mergeStreams,
        memory.flatMap(policy -> policy.on(topology)),
        memoryKinds,
        processSets);
  }

  /** The words to put before the command of one of a host's ranks. */
  public List<String> wrapperOf(int rank, List<RankPlan> ofHost) {
    List<String> words = new ArrayList<>(execAgent);
    for (RankTool tool : tools) {
      if (tool.ranks().includes(rank)
          || (tool.wholeHosts()
              && ofHost.stream().anyMatch(other -> tool.ranks().includes(other.rank())))) {
        words.addAll(tool.words());
        break;
      }
    }
    return words;
  }
}
