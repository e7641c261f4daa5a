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
import org.jmpirun.base.Installation;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.run.Requests;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.DiskStore;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.measure.Ratio;
import org.jmpirun.tuning.search.Candidate;
import org.jmpirun.tuning.search.MeasuredFile;
import org.jmpirun.tuning.translate.Target;
import org.jmpirun.tuning.translate.Translation;

/**
 * Picks among tuning files by the time of the user's own program.
 *
 * @param shape the job with the tuning in force, which is the one to beat
 */
record ProgramSearch(
    JobRunner jobs, LaunchFlags flags, JobShape shape, List<String> program, Budget budget) {
  private static final List<Cell> WHOLE = List.of(Cell.PROGRAM);
  private static final int MOST_ROUNDS = 30;

  /** A race is looked at after so many rounds, and ends if its outcome is clear by then. */
  private static final int ROUNDS_PER_LOOK = 5;

  /** Returns whether it wrote the file, which the user may have named. */
  boolean searchInto(OutputFile output, boolean named, List<Path> candidates) throws IOException {
    JobVariant winner = winner(candidates);
    boolean writes =
        !winner.shape().file().equals(shape.file()) || (named && !budget.isInterrupted());
    if (writes) {
      output.write(text(winner));
    }
    return writes;
  }

  /** The fastest, if it beats the tuning in force in a second race; else that tuning. */
  private JobVariant winner(List<Path> named) throws IOException {
    List<JobVariant> variants = variants(named.isEmpty() ? filesAtHand() : named);
    JobVariant holder = variants.getFirst();
    JmpituneCommand.say(
        "Timing the program with "
            + Plural.of(variants.size(), "tuning")
            + ": "
            + shape.describe());
    Race<JobVariant> first = race(variants).run(1);
    runUntilClear(first, Math.min(MOST_ROUNDS, budget.jobsLeft() / 2 / variants.size()));
    JobVariant.reportFailures(first);
    first.noise().ifPresent(JmpituneCommand::warn);
    first.challengers().forEach(e -> System.out.println(first.ratio(e, WHOLE) + "  " + e.name()));
    Optional<JobVariant> leader =
        first.challengers().stream()
            .filter(variant -> first.ratio(variant, WHOLE).estimate() < 1)
            .min(Comparator.comparingDouble(variant -> first.ratio(variant, WHOLE).estimate()));
    if (leader.isPresent() && winsAgain(holder, leader.get())) {
      return leader.get();
    }
    System.out.println("Nothing is measurably faster than " + holder.name());
    if (first.rounds() < ROUNDS_PER_LOOK) {
      JmpituneCommand.warn("there were too few rounds to tell. Give a larger --budget");
    }
    return holder;
  }

  /** The winner as the text of a tuning file. */
  private String text(JobVariant winner) {
    String about = "Picked by the time of a program, " + shape.describe();
    return "; Picked by jmpitune --program.\n"
        + winner
            .shape()
            .file()
            .map(TuningFile::read)
            .orElse(new MeasuredFile(target(), about).of(Candidate.NOTHING))
            .text();
  }

  private boolean winsAgain(JobVariant holder, JobVariant leader) {
    JmpituneCommand.say("Racing " + leader.name() + " again");
    Race<JobVariant> second = race(List.of(holder, leader));
    runUntilClear(second, MOST_ROUNDS);
    JobVariant.reportFailures(second);
    if (second.challengers().isEmpty()) {
      return false;
    }
    Ratio ratio = second.ratio(leader, WHOLE);
    System.out.println(
        ("In "
                + Plural.of(second.rounds(), "fresh round")
                + ", "
                + leader.name()
                + " took "
                + ratio)
            + (" of the time of " + holder.name() + ": " + ratio.verdict()));
    return ratio.isFaster();
  }

  private static void runUntilClear(Race<JobVariant> race, long mostRounds) {
    for (long left = mostRounds; left > 0 && race.entrants().size() > 1; left -= ROUNDS_PER_LOOK) {
      race.run(Math.min(left, ROUNDS_PER_LOOK));
      if (race.challengers().stream().allMatch(variant -> race.ratio(variant, WHOLE).differs())) {
        return;
      }
    }
  }

  private Race<JobVariant> race(List<JobVariant> variants) {
    return new Race<>(variants, variant -> jobs.timeProgram(variant.options(), program), budget);
  }

  /** Files that come to the same settings for this job run once. */
  private List<JobVariant> variants(List<Path> files) {
    List<Optional<Path>> tunings = new ArrayList<>(List.of(shape.file(), Optional.empty()));
    files.forEach(file -> tunings.add(Optional.of(file)));
    Set<Object> effects = new HashSet<>();
    List<JobVariant> variants = new ArrayList<>();
    for (Optional<Path> file : tunings) {
      if (file.filter(ProgramSearch::isIntelBinary).isPresent()) {
        throw Refusal.badInput(
            file.get()
                + " is one of Intel's binary files, which can't be picked. Time it with jmpitune compare --program.");
      }
      Translation effect =
          file.map(f -> Translation.of(TuningFile.read(f), target())).orElse(Translation.NOTHING);
      Object forGpus = file.map(f -> TuningFile.read(f).gpu()).orElse(Map.of());
      if (effects.add(List.of(effect.variables(), effect.openMpiRules(), forGpus))) {
        LaunchFlags tuned = flags.tunedBy(file);
        variants.add(
            new JobVariant(
                file.map(Path::toString).orElse(JobVariant.DEFAULTS),
                tuned.words(),
                jobs.shape(tuned)));
      }
    }
    return variants;
  }

  /** Those in the resolver's folders that are for these fabrics and this library. */
  private List<Path> filesAtHand() throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path folder : Requests.tuning(flags.settings()).folders()) {
      if (Files.isDirectory(folder)) {
        try (Stream<Path> entries = Files.list(folder)) {
          entries.filter(this::suits).sorted().forEach(files::add);
        }
      }
    }
    return files;
  }

  private boolean suits(Path file) {
    String name = file.getFileName().toString();
    if (!name.matches("tuning_.*\\.dat")
        || !JobShape.fabricsOf(name).equals(JobShape.fabricsOf(shape.wantedName()))
        || isIntelBinary(file)) {
      return false;
    }
    Family ours = shape.library().family();
    return TuningFile.read(file).library().orElse(ours) == ours;
  }

  private Target target() {
    return flags.target(shape);
  }

  private static boolean isIntelBinary(Path file) {
    return new DiskStore(Installation.current()).isIntelBinary(file);
  }
}
