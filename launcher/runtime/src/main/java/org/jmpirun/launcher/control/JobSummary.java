package org.jmpirun.launcher.control;

/**
 * A row of {@code jmpictl list}, and its JSON.
 *
 * @param pid the head's
 * @param command the programs and their arguments, quoted for a shell
 */
public record JobSummary(String id, int pid, int ranks, String command) {}
