package org.jmpirun.launcher.tune;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.TuningOptions;
import org.jmpirun.launcher.profile.Profiles;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Outcome;
import org.jmpirun.tuning.measure.Outcome.Timings;
import org.jmpirun.tuning.measure.Workload;
import org.jmpirun.tuning.search.MeasuredFile;
import org.jmpirun.tuning.search.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a simulated machine, where the timer's job takes a second and the program about ten. */
class ProgramSearchTest implements JobLauncher {
  private static final MpiInstallation LIBRARY =
      new MpiInstallation(Family.OPEN_MPI, "4.1", "/mpi", "", List.of(), Map.of(), List.of());

  @TempDir Path folder;

  // Each takes the text of the job's tuning file.
  private ToDoubleFunction<String> callSeconds = tuning -> tuning.contains("33K") ? 0.5 : 1;
  private ToDoubleFunction<String> programSeconds = tuning -> tuning.contains("33K") ? 7 : 10;
  private String call = "MPI_Send";
  private double clock;
  private Budget budget;

  @Test
  void whatTheCallsFavourAndTheProgramConfirmsIsInstalled() throws IOException {
    call = "MPI_Allreduce";

    assertThat(search(6, 200))
        .content()
        .contains("btl_vader_eager_limit = 33K", "the program took 0.70 (0.70 to 0.70)");
    assertThat(clock).isLessThanOrEqualTo(200);
  }

  @Test
  void whatTheProgramDoesNotConfirmIsNot() throws IOException {
    programSeconds = _ -> 10;

    assertThat(search(6, 1000)).doesNotExist();
  }

  @Test
  void settingsThatPayOnlyTogetherAndOnlyInTheProgramAreFound() throws IOException {
    callSeconds = _ -> 1;
    programSeconds = tuning -> tuning.contains("= none") && tuning.contains("17K") ? 6 : 10;

    assertThat(search(6, 260)).content().contains("mechanism = none", "eager_limit = 17K");
    assertThat(clock).isLessThanOrEqualTo(260);
  }

  /** The gains are those of a ring of 16 KiB messages. The budget is 25 runs. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void aSmallerGainDoesNotEndASearchWithTimeLeft(int seed) throws IOException {
    Random noise = new Random(seed);
    programSeconds =
        tuning ->
            (tuning.matches("(?s).*(17|33)K.*") ? 3.5 : tuning.contains("= none") ? 6 : 10)
                * Math.exp(0.08 * noise.nextGaussian());

    assertThat(search(6, 250)).content().containsPattern("\nbtl_vader_eager_limit = (17|33)K");
    assertThat(clock).isBetween(210.0, 250.0);
  }

  @Test
  void whenEveryRaceIsDecidedTheAlgorithmsGetTheRestOfTheBudget() throws IOException {
    call = "MPI_Allreduce";
    callSeconds =
        tuning -> tuning.contains("= none") && tuning.contains("recursive_doubling") ? 0.5 : 1;
    programSeconds =
        tuning -> !tuning.contains("= none") ? 10 : tuning.contains("recursive_doubling") ? 5 : 8;

    assertThat(search(6, 2000)).content().contains("mechanism = none", "recursive_doubling");
    assertThat(clock).isBetween(1900.0, 2000.0);
  }

  @Test
  void withoutTimeToConfirmTheFindingsAreSetAside() throws IOException {
    Path file = search(6, 60);

    assertThat(file).doesNotExist();
    assertThat(Path.of(file + ".unconfirmed")).content().contains("33K");
  }

  @Test
  void ctrlCKeepsTheFindingsThoughTheUsersFilesWereStillToRace() throws IOException {
    call = "MPI_Allreduce";
    Files.writeString(
        folder.resolve("tuning_other_none.dat"), "format = 1\n[bcast]\nrule = * * linear");
    callSeconds =
        tuning -> {
          if (clock == 60) {
            budget.interrupt();
          }
          return tuning.contains("33K") ? 0.5 : 1;
        };

    assertThat(Path.of(search(6, 1000) + ".unconfirmed")).content().contains("33K");
  }

  @Test
  void aBrokenFileOfTheUsersIsRefusedBeforeAnyJobRuns() throws IOException {
    call = "MPI_Allreduce";
    Files.writeString(folder.resolve("tuning_other_none.dat"), "format = 1\n[bcats]");

    assertThatThrownBy(() -> search(6, 1000)).hasMessageContaining("tuning_other_none.dat");
    assertThat(clock).isZero();
  }

  @Test
  void withNothingToGainNoJobRuns() throws IOException {
    assertThat(search(0.3, 200)).doesNotExist();
    assertThat(clock).isZero();
  }

  @Override
  public JobShape shape(LaunchFlags flags, List<String> program) {
    if (budget != null && budget.isInterrupted()) {
      throw Refusal.cannotLaunch("interrupted");
    }
    Optional<String> file = tuningFile(flags.words());
    return new JobShape(
        LIBRARY, "shm", "", "", 2, List.of("a"), file, Optional.empty(), "tuning_none_none.dat");
  }

  @Override
  public Outcome timeCollectives(List<String> options, Workload workload) {
    clock++;
    double seconds = callSeconds.applyAsDouble(tuning(options));
    return new Timings(workload.cells().stream().collect(toMap(c -> c, _ -> seconds)), 1, 1, 0);
  }

  @Override
  public Outcome timeProgram(List<String> options, List<String> program) {
    double seconds = programSeconds.applyAsDouble(tuning(options));
    clock += seconds;
    return Timings.ofProgram(seconds);
  }

  @Override
  public Path candidateFile(String text) {
    try {
      return Files.writeString(folder.resolve("candidate.dat"), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path search(double mpiSeconds, int budgetSeconds) throws IOException {
    LaunchFlags flags =
        new LaunchFlags(List.of(Setting.of(TuningOptions.TUNING_FOLDER, folder.toString())));
    JobShape shape = shape(flags, List.of());
    Space space = new Space(shape.target(Map.of()), "shm", true, List.of(TunedCollective.values()));
    budget = new Budget(Duration.ofSeconds(budgetSeconds), () -> (long) (clock * 1e9));
    MeasuredFile files = new MeasuredFile(space, "", Optional.empty());
    TunedJob job = new TunedJob(this, flags, shape, List.of("program"), files, budget);
    OutputFile output = new OutputFile(folder.resolve("out.dat"));
    new ProgramSearch(job, new SearchResult(job, output, false))
        .search(Profiles.job(2, rank -> Profiles.rank(rank, call, 20_000, mpiSeconds)));
    return output.path();
  }

  private static String tuning(List<String> options) {
    return tuningFile(options).map(file -> contentOf(Path.of(file).toFile())).orElse("");
  }

  private static Optional<String> tuningFile(List<String> options) {
    return options.stream()
        .filter(word -> word.endsWith(".dat"))
        .map(word -> word.replaceFirst("^--tuning-bin=", ""))
        .findFirst();
  }
}
