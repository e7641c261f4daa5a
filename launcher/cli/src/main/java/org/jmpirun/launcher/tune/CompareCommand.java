package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.Command;
import org.jmpirun.launcher.command.Syntax;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionGroup;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.options.ValueType;
import org.jmpirun.tuning.file.Sizes;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Race;
import org.jmpirun.tuning.measure.Workload;

/** {@code jmpitune compare}. */
final class CompareCommand implements Command {
  private static final int FEWEST_ROUNDS = 3;
  private static final int MOST_ROUNDS = 1000;

  private static final OptionGroup OPTIONS = new OptionGroup("");
  private static final Option<Integer> ROUNDS =
      OPTIONS.add(
          "--rounds N",
          ValueType.between(2, MOST_ROUNDS),
          "Run this many rounds, whatever the budget.");
  private static final Option<List<Integer>> SIZES =
      OPTIONS
          .add(
              "--sizes LIST",
              ValueType.listOf(CompareCommand::size),
              "Such as 8,4K,1M. Default: 18 sizes from 8 to 1M that the search doesn't use.")
          .repeatable();
  private static final Option<Path> CSV =
      OPTIONS.add("--csv FILE", ValueType.PATH, "Save every timing.");
  private static final Option<Path> HTML =
      OPTIONS.add("--html FILE", ValueType.PATH, "Save a page of charts.");

  @Override
  public Syntax syntax() {
    return new Syntax(
        "compare",
        "Times tuning files, providers or MPI libraries against each other.",
        List.of("jmpitune compare [options] [FILE...] [--program PROGRAM [ARGUMENT...]]"),
        "Name several tuning files, or repeat --provider or --mpi; the first is the baseline."
            + " --no-tuning adds the library's defaults, which are also the baseline where there is"
            + " only one way to run.",
        Syntax.Operands.FILES,
        MeasureOptions.besides(OPTIONS));
  }

  @Override
  public int run(Arguments arguments) throws IOException {
    MeasureOptions measure = new MeasureOptions(arguments.flags());
    if (measure.choosesData() && !measure.program().isEmpty()) {
      throw Refusal.badInput("--fresh-data can't change what your program sends. Leave it out.");
    }
    List<Path> files = arguments.operands().stream().map(Path::of).toList();
    Optional<OutputFile> csvFile = arguments.flags().get(CSV).map(OutputFile::at);
    Optional<OutputFile> page = arguments.flags().get(HTML).map(OutputFile::at);
    Budget budget = measure.budget(Duration.ofMinutes(1));
    try (JobRunner jobs = new JobRunner(budget, measure.timeout(), measure.freshData())) {
      List<JobVariant> variants =
          ComparisonMatrix.of(
              new LaunchFlags(arguments.launchFlags()), files, jobs, measure.program());
      Comparison comparison = compare(jobs, variants, measure, budget);
      System.out.print(ComparisonText.of(comparison));
      csvFile.ifPresent(file -> file.write(ComparisonCsv.of(comparison)));
      page.ifPresent(file -> file.write(ComparisonPage.of(comparison)));
      return comparison.race().failures().isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
    }
  }

  private static Comparison compare(
      JobRunner jobs, List<JobVariant> variants, MeasureOptions measure, Budget budget) {
    boolean ofProgram = !measure.program().isEmpty();
    JobShape shape = variants.getFirst().shape().requireSeveralRanks();
    Workload workload =
        Workload.of(
            measure.collectives().orElse(Workload.USUAL_COLLECTIVES),
            sizes(measure.flags()),
            shape.ranks());
    if (workload.cells().isEmpty()) {
      throw Refusal.badInput(
          "these sizes need more than 64 MiB on each rank. Give smaller --sizes.");
    }
    Race<JobVariant> race =
        new Race<>(
            variants,
            variant ->
                ofProgram
                    ? jobs.timeProgram(variant.options(), measure.program())
                    : jobs.timeCollectives(variant.options(), workload),
            budget);
    while (!race.isOver()
        && race.entrants().size() > 1
        && wantsMore(race, measure.flags().get(ROUNDS), budget)) {
      race.runRound();
      if (Integer.bitCount(race.rounds()) == 1 && !race.isOver()) {
        JmpituneCommand.say(
            "[" + budget.elapsed().toSeconds() + " s] Round " + race.rounds() + " done");
      }
    }
    race.failures()
        .forEach(
            (variant, failure) ->
                JobVariant.reportFailure(variant.name(), variant.equals(race.baseline()), failure));
    if (race.challengers().isEmpty() || race.rounds() < 2) {
      throw new Refusal(ExitCode.FAILURE, "too little ran to compare anything.");
    }
    race.noise().ifPresent(JmpituneCommand::warn);
    return new Comparison(
        race, ofProgram ? List.of(Cell.PROGRAM) : workload.cells(), !ofProgram && jobs.freshData());
  }

  private static boolean wantsMore(Race<JobVariant> race, Optional<Integer> rounds, Budget budget) {
    if (rounds.isPresent()) {
      return race.rounds() < rounds.get();
    }
    return race.rounds() < FEWEST_ROUNDS
        || (race.rounds() < MOST_ROUNDS && budget.jobsLeft() >= race.entrants().size());
  }

  private static List<Integer> sizes(Settings flags) {
    List<Integer> named = flags.all(SIZES).stream().flatMap(List::stream).toList();
    if (!named.isEmpty()) {
      return named;
    }
    List<Integer> usual = new ArrayList<>(List.of(8, 1 << 20));
    IntStream.rangeClosed(2, 17).forEach(power -> usual.add(5 << power));
    return usual;
  }

  private static int size(Setting setting) {
    long bytes = Sizes.parse(setting.text()).orElse(0);
    if (bytes == 0 || bytes % Integer.BYTES != 0 || bytes > Workload.LARGEST_BUFFER) {
      throw setting.refusal("multiples of 4 bytes up to 64M");
    }
    return (int) bytes;
  }
}
