package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.Optional;
import org.jmpirun.launcher.job.console.OutputFiles;
import org.jmpirun.launcher.job.console.OutputFormat;
import org.jmpirun.launcher.job.model.FailurePolicy;
import org.jmpirun.launcher.model.RankSet;
import org.jmpirun.launcher.recorder.Recording;

/**
 * How the head treats a running job.
 *
 * @param command what {@code jmpictl list} shows
 * @param forwardSignals whether ranks get the signals to the head that don't end the job
 * @param countPortBytes whether hosts measure what their ports carry while the job runs
 */
public record JobSettings(
    String command,
    OutputFormat format,
    OutputFiles files,
    RankSet stdin,
    FailurePolicy onFailure,
    int maxRestarts,
    Optional<Duration> hangTimeout,
    boolean forwardSignals,
    boolean printAllExitCodes,
    boolean countPortBytes,
    Recording recording) {}
