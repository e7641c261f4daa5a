package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.Optional;

/**
 * How the head treats a running job.
 *
 * @param label a {@link RankPattern} for what comes before each line of a rank; may be empty
 * @param countPortBytes whether hosts measure what their ports carry while the job runs
 */
public record JobSettings(
    String label,
    OutputFiles files,
    StdinTarget stdin,
    Optional<Duration> timeLimit,
    boolean printAllExitCodes,
    boolean countPortBytes) {}
