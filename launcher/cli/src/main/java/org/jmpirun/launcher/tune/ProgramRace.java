package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.measure.Ratio;
import org.jmpirun.tuning.search.Search;
import org.jmpirun.tuning.translate.Translation;

/** Races tuning files against the tuning in force, by the time of the user's own program. */
final class ProgramRace {
  private static final List<Cell> WHOLE = List.of(Cell.PROGRAM);
  private static final int MOST_ROUNDS = 30;

  /** A race is looked at after so many rounds, and ends if its outcome is clear by then. */
  private static final int ROUNDS_PER_LOOK = 5;

  /**
   * @param file empty for the library's defaults
   * @param evidence its gain, as a sentence
   */
  record Winner(Optional<TuningFile> file, String evidence) {}

  private final TunedJob job;
  private final Budget budget;
  private final List<JobVariant> variants = new ArrayList<>();
  private final Set<Object> effects = new HashSet<>();
  private boolean cutShort;

  ProgramRace(TunedJob job) {
    this.job = job;
    budget = job.budget().part(job.budget().left());
    JobShape shape = job.shape();
    String name = shape.file().map(Path::toString).orElse(JobVariant.DEFAULTS);
    variants.add(new JobVariant(name, job.flags().words(), shape));
    if (shape.file().isEmpty() || shape.textFile().isPresent()) {
      effects.add(effect(shape.textFile()));
    }
  }

  /** Files that come to the same settings for this job run once. */
  void enter(String name, Optional<Path> file) {
    if (file.filter(JobShape::isIntelBinary).isPresent()) {
      throw Refusal.badInput(
          file.get()
              + " is one of Intel's binary files, which can't be picked. Time it with jmpitune compare --program.");
    }
    if (effects.add(effect(file.map(TuningFile::read)))) {
      LaunchFlags tuned = job.flags().tunedBy(file);
      variants.add(new JobVariant(name, tuned.words(), job.jobs().shape(tuned, job.program())));
    }
  }

  /** Enters the folder's files that are for these fabrics and this library. */
  void enterFilesIn(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      try (Stream<Path> entries = Files.list(folder)) {
        entries.filter(this::suits).sorted().forEach(f -> enter(f.toString(), Optional.of(f)));
      }
    }
  }

  /** The fastest, if it beats the tuning in force in a race of just the two. */
  Optional<Winner> winner() {
    if (variants.size() == 1) {
      return Optional.empty();
    }
    job.progress("Timing the program with " + Plural.of(variants.size(), "tuning"));
    Optional<Winner> winner =
        (variants.size() == 2 ? Optional.of(variants.getLast()) : leader()).flatMap(this::confirm);
    if (winner.isEmpty() && cutShort && !budget.isInterrupted()) {
      JmpituneCommand.warn("there were too few rounds to tell. Give a larger --budget");
    }
    return winner;
  }

  /** Whether the budget ended before a race could show anything. */
  boolean wasCutShort() {
    return cutShort;
  }

  private Optional<JobVariant> leader() {
    Race<JobVariant> race = race(variants).run(1);
    runUntilClear(race, Math.min(MOST_ROUNDS, budget.jobsLeft() / 2 / variants.size()));
    race.challengers().forEach(e -> System.out.println(race.ratio(e, WHOLE) + "  " + e.name()));
    return race.challengers().stream()
        .filter(variant -> race.ratio(variant, WHOLE).estimate() < 1)
        .min(Comparator.comparingDouble(variant -> race.ratio(variant, WHOLE).estimate()));
  }

  private Optional<Winner> confirm(JobVariant leader) {
    JobVariant holder = variants.getFirst();
    Race<JobVariant> race = race(List.of(holder, leader));
    runUntilClear(race, MOST_ROUNDS);
    if (race.challengers().isEmpty()) {
      return Optional.empty();
    }
    Ratio ratio = race.ratio(leader, WHOLE);
    String evidence =
        ("In " + Plural.of(race.rounds(), "fresh round") + ", the program took " + ratio)
            + (" of its time with " + leader.name() + " in place of " + holder.name());
    if (!ratio.isFaster()) {
      System.out.println(evidence + ": " + ratio.verdict());
      return Optional.empty();
    }
    return Optional.of(new Winner(leader.shape().textFile(), evidence));
  }

  private void runUntilClear(Race<JobVariant> race, long mostRounds) {
    for (long left = mostRounds; left > 0 && race.entrants().size() > 1; left -= ROUNDS_PER_LOOK) {
      race.run(Math.min(left, ROUNDS_PER_LOOK));
      if (race.challengers().stream().allMatch(variant -> race.ratio(variant, WHOLE).differs())) {
        break;
      }
    }
    JobVariant.reportFailures(race);
    race.noise().ifPresent(JmpituneCommand::warn);
    cutShort = race.entrants().size() > 1 && race.rounds() < Search.FEWEST_CONFIRMING_ROUNDS;
  }

  private Race<JobVariant> race(List<JobVariant> entrants) {
    return new Race<>(entrants, e -> job.jobs().timeProgram(e.options(), job.program()), budget);
  }

  private Object effect(Optional<TuningFile> file) {
    Translation effect =
        file.map(f -> Translation.of(f, job.files().space().target())).orElse(Translation.NOTHING);
    return List.of(
        effect.variables(), effect.openMpiRules(), file.map(TuningFile::gpu).orElse(Map.of()));
  }

  private boolean suits(Path file) {
    String name = file.getFileName().toString();
    if (!name.matches("tuning_.*\\.dat")
        || !JobShape.fabricsOf(name).equals(JobShape.fabricsOf(job.shape().measuredName()))
        || JobShape.isIntelBinary(file)) {
      return false;
    }
    Family ours = job.shape().library().family();
    return TuningFile.read(file).library().orElse(ours) == ours;
  }
}
