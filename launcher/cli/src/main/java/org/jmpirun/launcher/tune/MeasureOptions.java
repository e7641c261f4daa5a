package org.jmpirun.launcher.tune;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.tuning.file.Collective;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Workload;
import picocli.CommandLine.Option;

/** The options that searching and comparing share. */
final class MeasureOptions {
  static final String PROGRAM = "--program";

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "How long to measure, such as 90s or 10m. Default: 2m; for compare, 1m.")
  String budget = "";

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "When a job counts as hung. Default: after four times the longest good one.")
  String timeout = "";

  @Option(
      names = "--collectives",
      paramLabel = "NAME",
      split = ",",
      description =
          "Default: allgather, allreduce, alltoall, bcast and reduce. Also: barrier, gather, scatter.")
  List<String> collectives = new ArrayList<>();

  @Option(
      names = "--fresh-data",
      description = "Write the send buffer before each call, as programs that compute it do.")
  boolean freshData;

  @Option(
      names = PROGRAM,
      paramLabel = "PROGRAM...",
      hideParamSyntax = true,
      description = "Time this program instead of collectives. All the words that follow are its.")
  List<String> program = new ArrayList<>();

  Budget budget(String byDefault) {
    Duration length =
        new Setting(
                org.jmpirun.launcher.options.Option.TIME_LIMIT,
                budget.isEmpty() ? byDefault : budget,
                "--budget")
            .asDuration();
    return new Budget(length, System::nanoTime);
  }

  Optional<Duration> timeout() {
    return Optional.of(timeout)
        .filter(text -> !text.isEmpty())
        .map(
            text ->
                new Setting(org.jmpirun.launcher.options.Option.TIME_LIMIT, text, "--timeout")
                    .asDuration());
  }

  boolean freshData() {
    if (freshData && !program.isEmpty()) {
      throw Refusal.badInput("--fresh-data can't change what your program sends. Leave it out.");
    }
    return freshData;
  }

  List<Collective> collectives() {
    return collectives.isEmpty()
        ? Workload.USUAL_COLLECTIVES
        : collectives.stream().map(MeasureOptions::collective).distinct().toList();
  }

  private static Collective collective(String name) {
    List<String> known = Stream.of(Collective.values()).map(String::valueOf).toList();
    return Collective.named(name.strip())
        .orElseThrow(
            () ->
                Refusal.badInput(
                    ("unknown collective \"" + name + "\"." + Spelling.didYouMean(name, known))
                        + (" The choices are " + String.join(", ", known) + ".")));
  }
}
