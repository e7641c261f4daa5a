package org.jmpirun.launcher.tune;

import java.util.Optional;

/**
 * How one of jmpitune's jobs ended.
 *
 * @param cause why it failed or was refused; may be empty
 * @param shape what was planned, for a dry run that succeeded
 */
record TrialResult(int exitCode, String cause, Optional<JobShape> shape) {}
