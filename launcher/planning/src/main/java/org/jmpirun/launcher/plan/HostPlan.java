package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.model.RankMap;

/**
 * All that one agent has to do. A rank's environment is the agent's own, less {@code unset}, with
 * the host's, the program's, the rank's and the wire-up's variables laid over it in that order.
 * Strings are {@link org.jmpirun.base.RawText}.
 *
 * @param host this host's index in {@code world}
 * @param writtenFiles the text of files to write before ranks start, by path in the job's folder
 * @param sentFiles the head's files or folders to copy here first, by path in the job's folder
 * @param java for ranks that spawn a program named {@code java}
 */
public record HostPlan(
    int host,
    RankMap world,
    List<ProgramPlan> programs,
    List<RankPlan> ranks,
    List<String> unset,
    Map<String, String> environment,
    Map<String, String> writtenFiles,
    Map<String, String> sentFiles,
    WireupPlan wireup,
    JavaPlan java,
    ProcessOptions process) {

  /** The variables that tell a rank, or the wrapper script around it, who it is. */
  public static Map<String, String> rankVariables(
      int rank, int size, int localRank, int localSize) {
    return Map.ofEntries(
        Map.entry("JMPIRUN_RANK", String.valueOf(rank)),
        Map.entry("JMPIRUN_SIZE", String.valueOf(size)),
        Map.entry("JMPIRUN_LOCAL_RANK", String.valueOf(localRank)),
        Map.entry("JMPIRUN_LOCAL_SIZE", String.valueOf(localSize)),
        Map.entry("OMPI_COMM_WORLD_RANK", String.valueOf(rank)),
        Map.entry("OMPI_COMM_WORLD_SIZE", String.valueOf(size)),
        Map.entry("OMPI_COMM_WORLD_LOCAL_RANK", String.valueOf(localRank)),
        Map.entry("OMPI_COMM_WORLD_LOCAL_SIZE", String.valueOf(localSize)),
        Map.entry("OMPI_COMM_WORLD_NODE_RANK", String.valueOf(localRank)),
        Map.entry("MPI_LOCALRANKID", String.valueOf(localRank)),
        Map.entry("MPI_LOCALNRANKS", String.valueOf(localSize)));
  }
}
