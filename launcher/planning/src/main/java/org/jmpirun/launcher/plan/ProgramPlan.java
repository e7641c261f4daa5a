package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Map;

/**
 * One of the job's programs, as a host starts it.
 *
 * @param executable the file to run, already looked up on that host
 * @param arguments the whole argument vector, the program's name first
 * @param unset patterns of the agent's and the host's variables that it doesn't get
 * @param ranks how many consecutive ranks run it, over all hosts
 */
public record ProgramPlan(
    String executable,
    List<String> arguments,
    String workingFolder,
    Map<String, String> environment,
    List<String> unset,
    int ranks) {}
