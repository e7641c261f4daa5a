package org.jmpirun.launcher.wireup;

import java.util.List;
import java.util.Map;

/**
 * One program of an {@code MPI_Comm_spawn}, as the parent gave it.
 *
 * @param command a path, or a name to look up
 * @param arguments those after the program's name
 * @param environment variables to lay over the job's
 * @param hosts where its ranks are to run; none leaves that open
 */
public record SpawnedProgram(
    String command,
    List<String> arguments,
    String workingFolder,
    Map<String, String> environment,
    int ranks,
    List<String> hosts) {}
