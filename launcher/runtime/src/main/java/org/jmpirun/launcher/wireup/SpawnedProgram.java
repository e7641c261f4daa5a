package org.jmpirun.launcher.wireup;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * One program of an {@code MPI_Comm_spawn}, as the parent gave it.
 *
 * @param command a path, or a name to look up
 * @param arguments those after the program's name
 * @param environment variables to lay over the job's
 * @param hosts where its ranks are to run; none leaves that open
 * @param path folders to search for the command before the PATH, joined by colons; may be empty
 * @param preputs what PMI-1's ranks find in their store at the start: the parent's port
 */
public record SpawnedProgram(
    String command,
    List<String> arguments,
    String workingFolder,
    Map<String, String> environment,
    int ranks,
    List<String> hosts,
    String path,
    Map<String, String> preputs) {

  /** A program that PMIx asks for. */
  public SpawnedProgram(
      String command,
      List<String> arguments,
      String workingFolder,
      Map<String, String> environment,
      int ranks,
      List<String> hosts) {
    this(command, arguments, workingFolder, environment, ranks, hosts, "", Map.of());
  }

  /** The names in an info value such as {@code a:4, b}. */
  static List<String> hostsIn(String list) {
    return Stream.of(StringUtils.split(list, ", "))
        .map(host -> host.replaceFirst(":[0-9]+$", ""))
        .toList();
  }
}
