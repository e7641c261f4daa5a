package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.placement.Placer;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.HostGrants;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.tuning.TuningRequest;

/**
 * All that the user asked for, checked as far as that can be done without the hosts.
 *
 * @param environment the user's variables, with those that options set
 * @param jvmOptions the options for every JVM of the job
 * @param bindings Open MPI's own jar, to use instead of ours
 */
public record LaunchRequest(
    List<ProgramRequest> programs,
    Allocation allocation,
    HostGrants grants,
    Placer placer,
    TuningRequest tuning,
    SurveyRequest survey,
    Map<String, String> environment,
    List<String> jvmOptions,
    Optional<String> bindings,
    ProcessOptions process,
    WorkingFiles workingFiles,
    SlotRequest slots) {

  public boolean runsJava() {
    return programs.stream().anyMatch(program -> program.java().isPresent());
  }

  /** The bindings load the MPI library that we name, unless the user has named one to them. */
  boolean ranksLoadOurLibrary() {
    return programs.stream().allMatch(program -> program.java().isPresent())
        && !environment.containsKey(HostPlanner.LIBRARY_VARIABLE);
  }
}
