package org.jmpirun.launcher.job;

import org.jmpirun.launcher.job.console.OutputFiles;
import org.jmpirun.launcher.job.console.StdinTarget;
import org.jmpirun.launcher.job.model.FailurePolicy;
import org.jmpirun.launcher.recorder.Recording;

/**
 * How the head treats a running job.
 *
 * @param label a pattern such as {@code [%r]} for what comes before each line of a rank; may be
 *     empty
 * @param countPortBytes whether hosts measure what their ports carry while the job runs
 */
public record JobSettings(
    String label,
    OutputFiles files,
    StdinTarget stdin,
    FailurePolicy onFailure,
    boolean printAllExitCodes,
    boolean countPortBytes,
    Recording recording) {}
