package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.profile.JobProfile;
import org.jmpirun.launcher.profile.ProfileSummary;
import org.jmpirun.launcher.run.Requests;
import org.jmpirun.launcher.tune.ProgramRace.Winner;
import org.jmpirun.tuning.TuningRequest;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.search.CallMix;
import org.jmpirun.tuning.search.Candidate;
import org.jmpirun.tuning.search.Findings;
import org.jmpirun.tuning.search.Space;

/**
 * Tunes for one program. Short jobs search the calls in its profile. The program itself then races
 * what they find, and that with every combination of the transport settings.
 */
record ProgramSearch(TunedJob job, SearchResult result) {
  /** Of the budget, for the first short jobs. */
  private static final int PERCENT_FOR_CALLS = 40;

  /** One to spare, since runs vary. */
  private static final int RUNS_TO_CONFIRM = 2 * Race.FEWEST_ROUNDS + 1;

  /** What starting and ending a job adds to the time in its profile, roughly. */
  private static final Duration LAUNCH = Duration.ofMillis(500);

  /** Picks among the files or, without any, among those that jmpirun can see. */
  void pick(List<Path> files) throws IOException {
    ProgramRace race = new ProgramRace(job, Duration.ZERO);
    files.forEach(file -> race.enter(Optional.of(file)));
    race.enter(Optional.empty());
    if (files.isEmpty()) {
      race.filesIn(request().folders()).forEach(file -> race.enter(Optional.of(file)));
    }
    race.run();
    finish(
        race, winner -> winner.file().filter(_ -> result.named()).orElseGet(() -> fileOf(winner)));
  }

  void search(JobProfile profile) throws IOException {
    if (profile.ranks().isEmpty()) {
      ProfileSummary.gaps(profile).forEach(System.out::println);
      job.progress("With no calls to search, picking among the files at hand");
      pick(List.of());
      return;
    }
    ProfileSummary.gaps(profile).forEach(JmpituneCommand::warn);
    if (profile.hostOfRank().size() != job.shape().ranks()) {
      JmpituneCommand.warn(
          ("the profile is of " + Plural.of(profile.hostOfRank().size(), "rank"))
              + (", and a job of " + job.shape().ranks() + " may send other sizes"));
    }
    ProgramCalls calls = new ProgramCalls(profile);
    Space space = job.files().space().forMix(calls.mix());
    CallMix reached = space.mix().orElseThrow();
    System.out.println(calls.prospect(reached));
    if (!ProgramCalls.isWorthTuning(reached)) {
      result.keepTuningInForce("There is nothing to gain");
    } else if (job.program().isEmpty()) {
      Findings findings = job.searchCalls(space);
      result.save(findings);
      if (!findings.winners().isEmpty()) {
        System.out.println("Only its calls were timed. Add --program to confirm on the program");
      }
    } else {
      searchAndConfirm(space, Duration.ofMillis((long) (1000 * profile.seconds())).plus(LAUNCH));
    }
  }

  private void searchAndConfirm(Space space, Duration run) throws IOException {
    ProgramRace race = new ProgramRace(job, run);
    // Read now, so that a broken one costs no measurement.
    List<Path> ownFiles = race.filesIn(ownFolders());
    // Short jobs only stand in for the program, so with few choices it had better try them itself.
    int choices = space.transportCombinations(job.inForce()).size();
    boolean needsShortJobs = space.hasCollectives() || !fits(run, choices + RUNS_TO_CONFIRM);
    Candidate searched = job.inForce();
    if (needsShortJobs) {
      Findings found = job.search(space, searched, budgetForCalls(run)).runUntilSettled();
      searched = enter(race, found, searched);
    }
    // Entering a file plans a job, which would fail after Ctrl-C and lose the findings.
    if (!job.budget().isInterrupted()) {
      ownFiles.forEach(file -> race.enter(Optional.of(file)));
    }
    space.transportCombinations(searched).forEach(race::enter);
    if (race.run() && space.hasCollectives() && fits(run, 2 * RUNS_TO_CONFIRM)) {
      searchAgain(race, space, run);
    }
    if (race.wasCutShort() && !searched.equals(job.inForce())) {
      result.saveUnconfirmed(searched);
    }
    finish(race, this::fileOf);
  }

  /** Gives the algorithms the time that is left, since the best may differ under new settings. */
  private void searchAgain(ProgramRace race, Space space, Duration run) {
    Candidate best =
        race.winner()
            .map(winner -> tuningOf(winner).within(space.nearbyRanks()))
            .orElse(job.inForce());
    Budget spare = job.budget().part(job.budget().left().minus(run.multipliedBy(RUNS_TO_CONFIRM)));
    try {
      enter(race, job.search(space, best, spare).run(), best);
      race.run();
    } catch (Refusal failed) {
      // What has been confirmed is still worth saving.
      JmpituneCommand.warn(failed.getMessage());
    }
  }

  /** Returns the tuning with the findings on top. The program is the judge of leaders too. */
  private Candidate enter(ProgramRace race, Findings found, Candidate start) {
    found.noise().ifPresent(JmpituneCommand::warn);
    found.evidence().forEach(job::progress);
    Candidate searched = found.unconfirmed().over(found.winners()).over(start).withoutUnset();
    if (!searched.equals(start)) {
      race.enter(searched);
    }
    return searched;
  }

  private void finish(ProgramRace race, Function<Winner, TuningFile> file) {
    race.conclude();
    race.winner()
        .ifPresentOrElse(
            winner -> result.install(file.apply(winner), winner.evidence()),
            () ->
                result.keepTuningInForce(
                    race.wasCutShort()
                        ? "No time was left to confirm anything on the program"
                        : SearchResult.NO_WINNER));
  }

  /** Leaves time to confirm or, where none could be enough, says what would. */
  private Budget budgetForCalls(Duration run) {
    Duration left = job.budget().left();
    Duration confirming = run.multipliedBy(RUNS_TO_CONFIRM);
    if (fits(run, RUNS_TO_CONFIRM)) {
      Duration share = left.multipliedBy(PERCENT_FOR_CALLS).dividedBy(100);
      return job.budget().part(ObjectUtils.min(share, left.minus(confirming)));
    }
    JmpituneCommand.warn(
        ("confirming takes " + RUNS_TO_CONFIRM + " runs of the program, and nothing is installed")
            + (" without that. Give --budget " + (confirming.plus(run).toMinutes() + 2) + "m")
            + ", or a shorter run");
    return job.budget().part(left);
  }

  private boolean fits(Duration run, int runs) {
    return !job.budget().isInterrupted()
        && run.multipliedBy(runs).compareTo(job.budget().left()) <= 0;
  }

  private TuningFile fileOf(Winner winner) {
    TuningFile file = job.files().of(tuningOf(winner));
    return winner
        .file()
        .map(TuningFile::gpu)
        .filter(gpu -> !gpu.isEmpty())
        .map(file::withGpu)
        .orElse(file);
  }

  private static Candidate tuningOf(Winner winner) {
    return winner.file().map(Candidate::of).orElse(Candidate.NOTHING);
  }

  private List<Path> ownFolders() {
    TuningRequest request = request();
    return request.folders().stream().filter(f -> !f.equals(request.shippedFolder())).toList();
  }

  private TuningRequest request() {
    return Requests.tuning(job.flags().settings());
  }
}
