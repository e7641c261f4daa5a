package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
import org.jmpirun.tuning.search.CallMix;
import org.jmpirun.tuning.search.Candidate;
import org.jmpirun.tuning.search.Findings;
import org.jmpirun.tuning.search.Search;
import org.jmpirun.tuning.search.Space;

/**
 * Tunes for one program. Short jobs search the calls in its profile, the program itself confirms
 * what they find, and the time that is left tries transport settings on the program.
 */
record ProgramSearch(TunedJob job, SearchResult result) {
  /** Of the budget, for the short jobs. */
  private static final int PERCENT_FOR_CALLS = 45;

  /** One to spare, since runs vary. */
  private static final int RUNS_TO_CONFIRM = 2 * Search.FEWEST_CONFIRMING_ROUNDS + 1;

  /** To try each value of a setting once, and confirm the best. */
  private static final int RUNS_TO_SEARCH = 8 + RUNS_TO_CONFIRM;

  /** What starting and ending a job adds to the time in its profile, roughly. */
  private static final Duration LAUNCH = Duration.ofMillis(500);

  /** Picks among the files or, without any, among those that jmpirun can see. */
  void pick(List<Path> files) throws IOException {
    ProgramRace race = new ProgramRace(job);
    race.enter(JobVariant.DEFAULTS, Optional.empty());
    files.forEach(file -> race.enter(file.toString(), Optional.of(file)));
    for (Path folder : files.isEmpty() ? request().folders() : List.<Path>of()) {
      race.enterFilesIn(folder);
    }
    Optional<Winner> winner = race.winner();
    if (winner.isEmpty()) {
      result.keepTuningInForce(SearchResult.NO_WINNER);
      return;
    }
    TuningFile file =
        winner.get().file().filter(_ -> result.named()).orElseGet(() -> fileOf(winner.get()));
    result.install(file, List.of(winner.get().evidence()));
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
      Findings findings = job.searchCalls(space, job.budget());
      result.save(findings);
      if (!findings.winners().isEmpty()) {
        System.out.println("Only its calls were timed. Add --program to confirm on the program");
      }
    } else {
      searchAndConfirm(space, Duration.ofMillis((long) (1000 * profile.seconds())).plus(LAUNCH));
    }
  }

  private void searchAndConfirm(Space space, Duration run) throws IOException {
    Findings found = job.searchCalls(space, budgetForCalls(run));
    found.evidence().forEach(job::progress);
    Candidate searched = found.unconfirmed().over(found.winners()).over(job.inForce());
    boolean foundAny = !searched.equals(job.inForce());
    if (foundAny && !fits(run, RUNS_TO_CONFIRM - 1)) {
      result.saveUnconfirmed(searched);
      result.keepTuningInForce("No time was left to confirm anything on the program");
      return;
    }
    ProgramRace race = new ProgramRace(job);
    if (foundAny) {
      Path file = job.jobs().candidateFile(job.files().of(searched).text());
      race.enter(found.unconfirmed().over(found.winners()).toString(), Optional.of(file));
    }
    for (Path folder : request().folders()) {
      if (!folder.equals(request().shippedFolder())) {
        race.enterFilesIn(folder);
      }
    }
    Optional<Winner> winner = race.winner();
    if (foundAny && winner.isEmpty() && race.wasCutShort()) {
      result.saveUnconfirmed(searched);
    }
    finish(winner, space.hasTransportSteps() && fits(run, RUNS_TO_SEARCH));
  }

  private void finish(Optional<Winner> winner, boolean searchesOn) {
    List<String> evidence = new ArrayList<>(winner.map(Winner::evidence).stream().toList());
    Candidate best = winner.map(ProgramSearch::tuningOf).orElse(job.inForce());
    if (searchesOn) {
      job.progress("Trying transport settings on the program itself");
      Space space = job.files().space().forMix(CallMix.WHOLE_PROGRAM);
      try {
        Budget rest = job.budget().part(job.budget().left());
        Findings more = job.searchProgram(space, best.within(space.nearbyRanks()), rest);
        best = more.winners().over(best);
        evidence.addAll(more.evidence());
      } catch (Refusal failed) {
        // What has been confirmed is still worth saving.
        JmpituneCommand.warn(failed.getMessage());
      }
    }
    if (evidence.isEmpty()) {
      result.keepTuningInForce(SearchResult.NO_WINNER);
    } else {
      result.install(job.files().of(best), evidence);
    }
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

  private TuningRequest request() {
    return Requests.tuning(job.flags().settings());
  }
}
