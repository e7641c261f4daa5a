package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;
import org.jmpirun.tuning.file.Sizes;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.measure.Workload;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code jmpitune compare}. */
@Command(
    name = "compare",
    customSynopsis = "jmpitune compare [options] [FILE...] [--program PROGRAM [ARGUMENT...]]",
    description = {
      "Times tuning files, providers or MPI libraries against each other.",
      "Name several files, or repeat --provider or --mpi; the first is the baseline. With only one"
          + " way to run, the baseline is the library's defaults.%n"
    })
final class CompareCommand implements Callable<Integer> {
  private static final int FEWEST_ROUNDS = 3;
  private static final int MOST_ROUNDS = 1000;

  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin MeasureOptions measure = new MeasureOptions();

  @Parameters(paramLabel = "FILE", description = "A tuning file. --no-tuning adds the defaults.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Run this many rounds, whatever the budget.")
  @Nullable Integer rounds;

  @Option(
      names = "--sizes",
      paramLabel = "BYTES",
      split = ",",
      description = "Such as 8,4K,1M. Default: 18 sizes from 8 to 1M that the search doesn't use.")
  List<String> sizes = new ArrayList<>();

  @Option(names = "--csv", paramLabel = "FILE", description = "Save every timing.")
  @Nullable Path csv;

  @Option(names = "--html", paramLabel = "FILE", description = "Save a page of charts.")
  @Nullable Path html;

  @Override
  public Integer call() throws IOException {
    if (rounds != null && (rounds < 2 || rounds > MOST_ROUNDS)) {
      throw Refusal.badInput("--rounds needs a number from 2 to " + MOST_ROUNDS + ".");
    }
    Optional<OutputFile> csvFile = Optional.ofNullable(csv).map(OutputFile::at);
    Optional<OutputFile> page = Optional.ofNullable(html).map(OutputFile::at);
    Budget budget = measure.budget("1m");
    try (Jobs jobs = new Jobs(budget, measure.timeout(), measure.freshData())) {
      Comparison comparison = measure(jobs, Lineup.of(Launching.of(spec), files, jobs), budget);
      System.out.print(ComparisonText.of(comparison));
      csvFile.ifPresent(file -> file.write(ComparisonCsv.of(comparison)));
      page.ifPresent(file -> file.write(ComparisonPage.of(comparison)));
      return comparison.race().failures().isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
    }
  }

  private Comparison measure(Jobs jobs, List<Entrant> entrants, Budget budget) {
    boolean ofProgram = !measure.program.isEmpty();
    JobShape shape = entrants.getFirst().shape().requireSeveralRanks();
    Workload workload = Workload.of(measure.collectives(), sizes(), shape.ranks());
    if (workload.cells().isEmpty()) {
      throw Refusal.badInput(
          "these sizes need more than 64 MiB on each rank. Give smaller --sizes.");
    }
    Race<Entrant> race =
        new Race<>(
            entrants,
            entrant ->
                ofProgram
                    ? jobs.timeProgram(entrant.options(), measure.program)
                    : jobs.timeCollectives(entrant.options(), workload),
            budget);
    while (!race.isOver() && race.entrants().size() > 1 && wantsMore(race, budget)) {
      race.runRound();
      if (Integer.bitCount(race.rounds()) == 1 && !race.isOver()) {
        JmpituneCommand.say(
            "[" + budget.elapsed().toSeconds() + " s] Round " + race.rounds() + " done");
      }
    }
    Entrant.reportFailures(race);
    if (race.challengers().isEmpty() || race.rounds() < 2) {
      throw new Refusal(ExitCode.FAILURE, "too little ran to compare anything.");
    }
    race.noise().ifPresent(JmpituneCommand::warn);
    return new Comparison(
        race, ofProgram ? List.of(Cell.PROGRAM) : workload.cells(), jobs.freshData());
  }

  private boolean wantsMore(Race<Entrant> race, Budget budget) {
    if (rounds != null) {
      return race.rounds() < rounds;
    }
    return race.rounds() < FEWEST_ROUNDS
        || (race.rounds() < MOST_ROUNDS && budget.jobsLeft() >= race.entrants().size());
  }

  private List<Integer> sizes() {
    if (!sizes.isEmpty()) {
      return sizes.stream().map(CompareCommand::size).toList();
    }
    List<Integer> usual = new ArrayList<>(List.of(8, 1 << 20));
    IntStream.rangeClosed(2, 17).forEach(power -> usual.add(5 << power));
    return usual;
  }

  private static int size(String text) {
    long bytes = Sizes.parse(text.strip()).orElse(0);
    if (bytes == 0 || bytes % Integer.BYTES != 0 || bytes > Workload.LARGEST_BUFFER) {
      throw Refusal.badInput("--sizes needs multiples of 4 bytes up to 64M, not \"" + text + "\".");
    }
    return (int) bytes;
  }
}
