package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Map;

/**
 * One rank. Its local rank is its index in the host's list.
 *
 * @param program an index into the host's programs
 * @param cpus the CPUs to pin it to; none leaves it unpinned
 * @param locality where those CPUs lie, as a PMIx locality string; empty if unpinned
 * @param environment its own variables, beyond those of {@link HostPlan#rankVariables}
 */
public record RankPlan(
    int rank, int program, List<Integer> cpus, String locality, Map<String, String> environment) {}
