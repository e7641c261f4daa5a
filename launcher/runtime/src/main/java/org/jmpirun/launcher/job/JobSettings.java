package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.Optional;
import org.jmpirun.launcher.job.console.OutputFiles;
import org.jmpirun.launcher.job.console.StdinTarget;
import org.jmpirun.launcher.job.model.FailurePolicy;
import org.jmpirun.launcher.recorder.Recording;

/**
 * How the head treats a running job.
 *
 * @param command what {@code jmpictl list} shows
 * @param label a pattern such as {@code [%r]} for what comes before each line of a rank; may be
 *     empty
 * @param countPortBytes whether hosts measure what their ports carry while the job runs
 */
public record JobSettings(
    String command,
    String label,
    OutputFiles files,
    StdinTarget stdin,
    FailurePolicy onFailure,
    Optional<Duration> hangTimeout,
    boolean printAllExitCodes,
    boolean countPortBytes,
    Recording recording) {}
