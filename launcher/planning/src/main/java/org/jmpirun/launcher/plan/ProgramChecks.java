package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.placement.Placement;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.Jvm;
import org.jmpirun.launcher.survey.ProgramSurvey;
import org.jmpirun.launcher.survey.ProgramSurvey.Unusable;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** Refuses a job whose programs can't start on the hosts that are to run them. */
public final class ProgramChecks {
  private static final int RELEASE_OF_BINDINGS = 25;
  private static final int JVM_MEBIBYTES = 4096;

  private ProgramChecks() {}

  static void check(
      LaunchRequest request, Placement placement, int[][] ranks, List<HostSurvey> surveys) {
    HostMessages problems = new HostMessages();
    int exitCode = 0;
    for (int host = 0; host < ranks.length; host++) {
      int checked = -1;
      for (int rank : ranks[host]) {
        int program = HostPlanner.programOf(rank, placement.programRanks());
        Optional<Unusable> problem =
            program == checked ? Optional.empty() : problem(request, program, surveys.get(host));
        checked = program;
        if (problem.isPresent()) {
          problems.add(placement.world().hosts().get(host), problem.get().reason());
          exitCode = exitCode == 0 ? problem.get().exitCode() : exitCode;
        }
      }
    }
    if (!problems.isEmpty()) {
      throw new Refusal(exitCode, String.join("\n", problems.lines()));
    }
  }

  /** Why one of the request's programs can't start on a host. */
  public static Optional<Unusable> problem(LaunchRequest request, int program, HostSurvey host) {
    Optional<ProgramRequest.Java> java = request.programs().get(program).java();
    ProgramSurvey survey = host.programs().get(program);
    if (!(survey instanceof ProgramSurvey.Found found)) {
      return Optional.of((Unusable) survey);
    }
    if (java.isPresent()) {
      return tooOldForBindings(request, found.jvm())
          .or(() -> tooOldForProgram(java.get(), found.jvm()))
          .or(() -> lacksLibrary(request, host));
    }
    return request.survey().jvm().isPresent()
        ? tooOldForBindings(request, found.jvm())
        : Optional.empty();
  }

  static List<String> notices(JobLayout layout) {
    HostMessages notices = new HostMessages();
    noteAddressSpace(layout, notices);
    noteOldScriptJvms(layout, notices);
    return notices.lines();
  }

  /** A JVM that runs out of it says only that some reservation failed. */
  private static void noteAddressSpace(JobLayout layout, HostMessages notices) {
    for (int host = 0; host < layout.surveys().size() && layout.request().runsJava(); host++) {
      HostSurvey survey = layout.surveys().get(host);
      long mebibytes = survey.addressSpaceBytes() >> 20;
      if (survey.addressSpaceLimited() && mebibytes < JVM_MEBIBYTES) {
        notices.add(
            layout.placement().world().hosts().get(host),
            ("ulimit -v allows %d MiB of address space, and a Java rank may need %d. If one fails,"
                    + " raise that limit, or the job's (h_vmem in Grid Engine).")
                .formatted(mebibytes, JVM_MEBIBYTES));
      }
    }
  }

  /** A script's old JVM may only run a helper, so it is no reason to refuse the job. */
  private static void noteOldScriptJvms(JobLayout layout, HostMessages notices) {
    for (int host = 0;
        host < layout.surveys().size() && layout.request().survey().jvm().isEmpty();
        host++) {
      String name = layout.placement().world().hosts().get(host);
      for (ProgramSurvey program : layout.surveys().get(host).programs()) {
        if (program instanceof ProgramSurvey.Found found) {
          found
              .scriptJvm()
              .flatMap(jvm -> tooOldForBindings(layout.request(), jvm))
              .ifPresent(
                  old ->
                      notices.add(
                          name, "if the script starts Java ranks, it will fail: " + old.reason()));
        }
      }
    }
  }

  private static Optional<Unusable> tooOldForBindings(LaunchRequest request, Jvm jvm) {
    if (request.bindings().isPresent() || jvm.release() >= RELEASE_OF_BINDINGS) {
      return Optional.empty();
    }
    return unusable(
        ExitCode.NOT_RUNNABLE,
        "ranks would run on %s, which is Java %d, and the bindings need Java %d. Name a newer JVM"
            + " with --java, or run this one on Open MPI's own mpi.jar with --bindings.",
        jvm.executable(),
        jvm.release(),
        RELEASE_OF_BINDINGS);
  }

  private static Optional<Unusable> tooOldForProgram(ProgramRequest.Java program, Jvm jvm) {
    if (program.release() <= jvm.release()) {
      return Optional.empty();
    }
    return unusable(
        ExitCode.NOT_RUNNABLE,
        "%s was built for Java %d, and %s is Java %d. Name a newer JVM with --java, or build it"
            + " with javac --release %4$d.",
        program.name(),
        program.release(),
        jvm.executable(),
        jvm.release());
  }

  private static Optional<Unusable> lacksLibrary(LaunchRequest request, HostSurvey host) {
    if (host.mpi().installation().isEmpty()) {
      return Optional.of(new Unusable(ExitCode.LAUNCH_FAILED, host.mpi().whyNone()));
    }
    Family family = host.mpi().installation().get().family();
    return request.bindings().isPresent() && family != Family.OPEN_MPI
        ? unusable(
            ExitCode.BAD_INPUT,
            "--bindings works on Open MPI alone, and this job would use %s. Add --mpi openmpi.",
            family.title())
        : Optional.empty();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static Optional<Unusable> unusable(int exitCode, String format, Object... values) {
    return Optional.of(new Unusable(exitCode, format.formatted(values)));
  }
}
