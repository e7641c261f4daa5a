package org.jmpirun.launcher.tune;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  /** Sets up a search of the space's calls, which starts from this tuning. */
  Search search(Space space, Candidate start, Budget part) {
    return new Search(space, start, trials(program.isEmpty() ? flags : onProgramsLibrary()), part);
  }

  /** Times the space's calls until the budget ends. */
  Findings searchCalls(Space space) {
    Findings findings = search(space, inForce(), budget).run();
    findings.noise().ifPresent(JmpituneCommand::warn);
    return findings;
  }

  void progress(String message) {
    JmpituneCommand.say("[" + budget.elapsed().toSeconds() + " s] " + message);
  }

  private Trials trials(LaunchFlags launch) {
    Candidate inForce = inForce();
    return new Trials() {
      @Override
      public Outcome run(Candidate candidate, Workload workload) {
        // As typed, since the tuning in force may be one of Intel's binary files.
        if (candidate.equals(inForce)) {
          return jobs.timeCollectives(launch.words(), workload);
        }
        Path file = jobs.candidateFile(files.of(candidate).text());
        return jobs.timeCollectives(launch.tunedBy(Optional.of(file)).words(), workload);
      }

      @Override
      public void say(String message) {
        progress(message);
      }
    };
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
