package org.jmpirun.launcher.tune;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.options.LibraryOptions;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Outcome;
import org.jmpirun.tuning.measure.Workload;
import org.jmpirun.tuning.search.Candidate;
import org.jmpirun.tuning.search.Findings;
import org.jmpirun.tuning.search.MeasuredFile;
import org.jmpirun.tuning.search.Search;
import org.jmpirun.tuning.search.Space;
import org.jmpirun.tuning.search.Trials;

/**
 * The job that is being tuned. Runs searches on it.
 *
 * @param shape with the tuning in force, which is the one to beat
 * @param program empty if the user named none
 */
record TunedJob(
    JobLauncher jobs,
    LaunchFlags flags,
    JobShape shape,
    List<String> program,
    MeasuredFile files,
    Budget budget) {

  /** What the tuning in force holds for jobs of this size. */
  Candidate inForce() {
    return shape
        .textFile()
        .map(Candidate::of)
        .orElse(Candidate.NOTHING)
        .within(files.space().nearbyRanks());
  }

  /** Times the space's calls. With a program, it leaves that the time which it doesn't need. */
  Findings searchCalls(Space space, Budget part) {
    LaunchFlags timer = program.isEmpty() ? flags : onProgramsLibrary();
    Search search = new Search(space, inForce(), trials(timer, jobs::timeCollectives), part);
    return warnOfNoise(program.isEmpty() ? search.run() : search.runUntilSettled());
  }

  /** Times the program itself. */
  Findings searchProgram(Space space, Candidate start, Budget part) {
    Trials trials = trials(flags, (options, _) -> jobs.timeProgram(options, program));
    return warnOfNoise(new Search(space, start, trials, part).run());
  }

  void progress(String message) {
    JmpituneCommand.say("[" + budget.elapsed().toSeconds() + " s] " + message);
  }

  private Trials trials(LaunchFlags launch, BiFunction<List<String>, Workload, Outcome> job) {
    Candidate inForce = inForce();
    return new Trials() {
      @Override
      public Outcome run(Candidate candidate, Workload workload) {
        // As typed, since the tuning in force may be one of Intel's binary files.
        if (candidate.equals(inForce)) {
          return job.apply(launch.words(), workload);
        }
        Path file = jobs.candidateFile(files.of(candidate).text());
        return job.apply(launch.tunedBy(Optional.of(file)).words(), workload);
      }

      @Override
      public void say(String message) {
        progress(message);
      }
    };
  }

  private static Findings warnOfNoise(Findings findings) {
    findings.noise().ifPresent(JmpituneCommand::warn);
    return findings;
  }

  /** A native program runs on the library that it is linked with, and the timer must follow. */
  private LaunchFlags onProgramsLibrary() {
    MpiInstallation library = shape.library();
    return Stream.of(library.home(), library.family().key())
        .map(name -> flags.with(Setting.of(LibraryOptions.MPI, name)))
        .filter(named -> runsOn(named, library))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.cannotLaunch(
                    "cannot time calls on the program's library, "
                        + library.library()
                        + ". Put its folder first in LD_LIBRARY_PATH."));
  }

  private boolean runsOn(LaunchFlags named, MpiInstallation library) {
    try {
      return jobs.shape(named, List.of()).library().library().equals(library.library());
    } catch (Refusal noSuchLibrary) {
      if (budget.isInterrupted()) {
        throw noSuchLibrary;
      }
      return false;
    }
  }
}
