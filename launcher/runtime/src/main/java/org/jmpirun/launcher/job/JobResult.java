package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.recorder.RankProfile;
import org.jmpirun.providers.fabric.PortCounters;

/**
 * How a job ended.
 *
 * @param cause why it failed, which its stderr has been told already; empty if there is nothing to
 *     say
 * @param portBytes what each host's ports carried, if the settings asked for that
 * @param profiles of the ranks that were recorded, if the settings asked for that
 * @param outputLimit after a signal or the time limit, how long more output may wait for its reader
 */
public record JobResult(
    int exitCode,
    String cause,
    Map<String, PortCounters> portBytes,
    List<RankProfile> profiles,
    Optional<Duration> outputLimit) {}
