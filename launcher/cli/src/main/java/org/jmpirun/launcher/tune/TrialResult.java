package org.jmpirun.launcher.tune;

import java.util.Optional;
import org.jmpirun.launcher.profile.JobProfile;

/**
 * How one of jmpitune's jobs ended.
 *
 * @param cause why it failed or was refused; may be empty
 * @param shape what was planned, for a dry run that succeeded
 * @param profile if the job ran with {@code --profile}
 */
record TrialResult(
    int exitCode, String cause, Optional<JobShape> shape, Optional<JobProfile> profile) {

  static TrialResult failure(int exitCode, String cause) {
    return new TrialResult(exitCode, cause, Optional.empty(), Optional.empty());
  }
}
