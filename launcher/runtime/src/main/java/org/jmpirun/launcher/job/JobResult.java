package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.providers.fabric.PortCounters;

/**
 * How a job ended. The cause of a failure has already been printed.
 *
 * @param portBytes what each host's ports carried, if the settings asked for that
 * @param outputLimit after a signal or the time limit, how long more output may wait for its reader
 */
public record JobResult(
    int exitCode, Map<String, PortCounters> portBytes, Optional<Duration> outputLimit) {}
