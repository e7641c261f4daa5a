package org.jmpirun.launcher.scheduler;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A scheduler's program that starts one task on each of many hosts, in one call. */
public interface TaskLauncher {
  String program();

  /** The variable that the scheduler sets inside a job. The program works nowhere else. */
  String jobVariable();

  /** The program's arguments, to run the command once on each host. */
  List<String> arguments(List<String> hosts, List<String> command);

  /** Where to look for the program before the PATH. */
  default Optional<String> programFolder(Map<String, String> environment) {
    return Optional.empty();
  }

  /** Whether to use it in this job when the user names no bootstrap. */
  default boolean isDefault(Map<String, String> environment) {
    return true;
  }

  /** Whether one of the job's variables would mislead the program, which then doesn't get it. */
  default boolean isMisledBy(String variable) {
    return false;
  }
}
