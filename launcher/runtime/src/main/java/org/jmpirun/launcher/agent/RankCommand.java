package org.jmpirun.launcher.agent;

import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.model.RankId;

/**
 * A rank that is ready to start.
 *
 * @param environment all of it but the wire-up's variables, which are still to be added
 */
record RankCommand(
    RankId id,
    String executable,
    List<String> arguments,
    String workingFolder,
    Map<String, String> environment,
    List<Integer> cpus) {}
