package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.measure.Outcome.Failure;
import org.jmpirun.tuning.measure.Tournament;
import org.jmpirun.tuning.measure.Tournament.Standing;
import org.jmpirun.tuning.search.Candidate;
import org.jmpirun.tuning.translate.Translation;

/** Races tunings against the one in force, by the time of the user's own program. */
final class ProgramRace implements Tournament.Listener<ProgramRace.Entrant> {
  /**
   * @param file empty for the library's defaults
   * @param flags those of its next run
   */
  record Entrant(String name, Optional<TuningFile> file, Supplier<LaunchFlags> flags) {}

  /**
   * @param file empty for the library's defaults
   * @param evidence a sentence for each race that led to it
   */
  record Winner(Optional<TuningFile> file, List<String> evidence) {}

  private final TunedJob job;
  private final Entrant inForce;
  private final Tournament<Entrant> tournament;

  /** Tunings that come to the same settings for this job run once. */
  private final Set<Object> effects = new HashSet<>();

  /** The length of a run is zero where it is not known. */
  ProgramRace(TunedJob job, Duration run) {
    this.job = job;
    JobShape shape = job.shape();
    String name = shape.file().map(Path::toString).orElse(JobVariant.DEFAULTS);
    inForce = new Entrant(name, shape.textFile(), job::flags);
    if (shape.file().isEmpty() || inForce.file().isPresent()) {
      effects.add(effect(inForce.file()));
    }
    tournament =
        new Tournament<>(
            inForce,
            entrant -> job.jobs().timeProgram(entrant.flags().get().words(), job.program()),
            run,
            job.budget(),
            this);
  }

  /** Without a file, enters the library's defaults. */
  void enter(Optional<Path> file) {
    if (file.filter(JobShape::isIntelBinary).isPresent()) {
      throw Refusal.badInput(
          file.get()
              + " is one of Intel's binary files, which can't be picked. Time it with jmpitune compare --program.");
    }
    if (effects.add(effect(file.map(TuningFile::read)))) {
      LaunchFlags tuned = job.flags().tunedBy(file);
      // Planning the job refuses a file that is for another library.
      Optional<TuningFile> content = job.jobs().shape(tuned, job.program()).textFile();
      String name = file.map(Path::toString).orElse(JobVariant.DEFAULTS);
      tournament.enter(new Entrant(name, content, () -> tuned));
    }
  }

  /** Takes all the tuning for jobs of this size. */
  void enter(Candidate tuning) {
    TuningFile file = job.files().of(tuning);
    if (effects.add(effect(Optional.of(file)))) {
      tournament.enter(
          new Entrant(
              tuning.isEmpty() ? JobVariant.DEFAULTS : tuning.toString(),
              Optional.of(file),
              () -> job.flags().tunedBy(Optional.of(job.jobs().candidateFile(file.text())))));
    }
  }

  /** The folders' files that are for these fabrics and this library. A broken one is refused. */
  List<Path> filesIn(List<Path> folders) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path folder : folders) {
      if (Files.isDirectory(folder)) {
        try (Stream<Path> entries = Files.list(folder)) {
          entries.filter(this::suits).sorted().forEach(files::add);
        }
      }
    }
    return files;
  }

  /** Returns whether every race was decided before the budget ended. */
  boolean run() {
    tournament.run();
    return !tournament.isOpen();
  }

  /** The fastest so far, unless that is the tuning in force. */
  Optional<Winner> winner() {
    List<String> evidence = tournament.wins().stream().map(ProgramRace::sentence).toList();
    return evidence.isEmpty()
        ? Optional.empty()
        : Optional.of(new Winner(tournament.holder().file(), evidence));
  }

  /** Whether the budget ended before a race could show anything. */
  boolean wasCutShort() {
    return tournament.wasCutShort();
  }

  /** Says why it ended, and what kept it from showing more. */
  void conclude() {
    tournament.noise().ifPresent(JmpituneCommand::warn);
    if (job.budget().isInterrupted()) {
      return;
    }
    if (wasCutShort()) {
      JmpituneCommand.warn("there were too few rounds to tell. Give a larger --budget");
    } else {
      job.progress(
          tournament.isOpen() ? "No time is left for another race" : "Every race is decided");
    }
  }

  @Override
  public void screening(int challengers) {
    job.progress("Timing the program with " + Plural.of(challengers, "other tuning"));
  }

  @Override
  public void raced(Standing<Entrant> standing) {
    job.progress(sentence(standing) + ": " + standing.ratio().verdict());
  }

  @Override
  public void failed(Entrant entrant, Failure failure) {
    JobVariant.reportFailure(entrant.name(), entrant.equals(inForce), failure);
  }

  private static String sentence(Standing<Entrant> race) {
    return ("In " + Plural.of(race.rounds(), "fresh round") + ", the program took " + race.ratio())
        + (" of its time with " + race.challenger().name())
        + (" in place of " + race.holder().name());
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
