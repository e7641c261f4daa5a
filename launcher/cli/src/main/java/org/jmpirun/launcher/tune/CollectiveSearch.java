package org.jmpirun.launcher.tune;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.Installation;
import org.jmpirun.tuning.DiskStore;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Outcome;
import org.jmpirun.tuning.measure.Workload;
import org.jmpirun.tuning.search.Candidate;
import org.jmpirun.tuning.search.Findings;
import org.jmpirun.tuning.search.MeasuredFile;
import org.jmpirun.tuning.search.Search;
import org.jmpirun.tuning.search.Space;
import org.jmpirun.tuning.search.Trials;

/** Runs the search on real jobs, and saves what it finds. */
final class CollectiveSearch implements Trials {
  private final JobRunner jobs;
  private final LaunchFlags flags;
  private final JobShape shape;
  private final Space space;
  private final Budget budget;
  private final MeasuredFile files;

  CollectiveSearch(JobRunner jobs, LaunchFlags flags, JobShape shape, Space space, Budget budget) {
    this.jobs = jobs;
    this.flags = flags;
    this.shape = shape;
    this.space = space;
    this.budget = budget;
    String job = shape.describe() + (jobs.freshData() ? ", fresh data" : "");
    files = new MeasuredFile(space.target(), job + ", " + LocalDate.now(ZoneId.systemDefault()));
  }

  @Override
  public Outcome run(Candidate candidate, Workload workload) {
    Path file = jobs.candidateFile(files.of(candidate).text());
    return jobs.timeCollectives(flags.tunedBy(Optional.of(file)).words(), workload);
  }

  @Override
  public void say(String progress) {
    JmpituneCommand.say("[" + budget.elapsed().toSeconds() + " s] " + progress);
  }

  /** Returns whether it wrote the file, which the user may have named. */
  boolean searchInto(OutputFile output, boolean named) {
    say("Tuning " + shape.describe());
    boolean displaces =
        Files.exists(output.path()) && !shape.file().equals(Optional.of(output.path()));
    if (displaces && !named) {
      JmpituneCommand.warn(
          (output.path() + " is not this job's tuning, yet a result would replace it.")
              + " If it serves another library, give each a --tuning-dir of its own.");
    }
    Findings findings = new Search(space, this, budget).run();
    findings.noise().ifPresent(JmpituneCommand::warn);
    if (!findings.unconfirmed().isEmpty()) {
      say("Some leaders won only once. They go in a file that jmpirun doesn't look for");
      new OutputFile(Path.of(output.path() + ".unconfirmed"))
          .write(files.of(findings.winners().plus(findings.unconfirmed())).text());
    }
    Optional<TuningFile> inForce =
        shape
            .file()
            .filter(file -> !new DiskStore(Installation.current()).isIntelBinary(file))
            .map(TuningFile::read);
    if (!findings.winners().isEmpty() || (findings.complete() && findings.noise().isEmpty())) {
      Candidate winners = findings.winners();
      TuningFile file =
          inForce
              .map(old -> files.over(old, winners, space.collectives()))
              .orElse(files.of(winners));
      List<String> none = List.of("Nothing was measurably faster than the library's defaults");
      save(output, winners.isEmpty() ? none : findings.evidence(), file);
      return true;
    }
    // Repeating the tuning in force must not change what any job loads.
    if (budget.isInterrupted() || (!named && (displaces || inForce.isEmpty()))) {
      System.out.println("Nothing had won twice yet, so " + output.path() + " is left as it was");
      return false;
    }
    // A short or noisy search has not shown that the settings in force are no good.
    save(
        output,
        List.of(
            "The search was too short or too noisy to confirm anything; the tuning in force stays"),
        inForce.orElse(files.of(Candidate.NOTHING)));
    return true;
  }

  private static void save(OutputFile output, List<String> reasons, TuningFile file) {
    StringBuilder text = new StringBuilder("; Written by jmpitune.\n");
    for (String reason : reasons) {
      System.out.println(reason);
      text.append("; " + reason + ".\n");
    }
    output.write(text + file.text());
  }
}
