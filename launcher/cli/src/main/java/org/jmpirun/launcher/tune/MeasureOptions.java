package org.jmpirun.launcher.tune;

import static org.jmpirun.launcher.options.ValueType.SWITCH;
import static org.jmpirun.launcher.options.ValueType.TEXT;
import static org.jmpirun.launcher.options.ValueType.TIME;
import static org.jmpirun.launcher.options.ValueType.listOf;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.options.ClusterOptions;
import org.jmpirun.launcher.options.GpuOptions;
import org.jmpirun.launcher.options.LibraryOptions;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionGroup;
import org.jmpirun.launcher.options.PlacementOptions;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.options.TuningOptions;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.measure.Budget;

/** The options that searching and comparing share. */
record MeasureOptions(Settings flags) {
  private static final OptionGroup OPTIONS = new OptionGroup("");
  private static final Option<Duration> BUDGET =
      OPTIONS.add(
          "--budget TIME",
          TIME,
          "How long to measure, such as 90s or 10m. Default: 2m; for compare, 1m.");
  private static final Option<Duration> TIMEOUT =
      OPTIONS.add(
          "--timeout TIME",
          TIME,
          "When a job counts as hung. Default: after four times the longest good one.");
  private static final Option<List<TunedCollective>> COLLECTIVES =
      OPTIONS
          .add(
              "--collectives LIST",
              listOf(MeasureOptions::collective),
              "Default: allgather, allreduce, alltoall, bcast and reduce. Also: barrier, gather, scatter.")
          .repeatable();
  private static final Option<Boolean> FRESH_DATA =
      OPTIONS.add(
          "--fresh-data",
          SWITCH,
          "Write the send buffer before each timed call, as programs do. On unless you give --fresh-data=false.");
  private static final Option<String> PROGRAM =
      OPTIONS
          .add(
              "--program PROGRAM...",
              TEXT,
              "The program to tune for, or to time. All the words that follow are its.")
          .repeatable();

  /** All the groups of a command that measures jobs. */
  static List<OptionGroup> besides(OptionGroup own) {
    return List.of(
        own,
        OPTIONS,
        ClusterOptions.GROUP,
        PlacementOptions.GROUP,
        LibraryOptions.GROUP,
        TuningOptions.GROUP,
        GpuOptions.GROUP);
  }

  Budget budget(Duration byDefault) {
    return new Budget(flags.get(BUDGET).orElse(byDefault), System::nanoTime);
  }

  Optional<Duration> timeout() {
    return flags.get(TIMEOUT);
  }

  /** Empty to time collectives. */
  List<String> program() {
    return flags.all(PROGRAM);
  }

  boolean freshData() {
    return flags.get(FRESH_DATA).orElse(true);
  }

  boolean choosesData() {
    return flags.get(FRESH_DATA).isPresent();
  }

  /** If the user named any. */
  Optional<List<TunedCollective>> collectives() {
    List<TunedCollective> named =
        flags.all(COLLECTIVES).stream().flatMap(List::stream).distinct().toList();
    return named.isEmpty() ? Optional.empty() : Optional.of(named);
  }

  private static TunedCollective collective(Setting setting) {
    String name = setting.text();
    List<String> known = Stream.of(TunedCollective.values()).map(String::valueOf).toList();
    return TunedCollective.named(name)
        .orElseThrow(
            () ->
                Refusal.badInput(
                    ("unknown collective \"" + name + "\"." + Spelling.didYouMean(name, known))
                        + (" The choices are " + String.join(", ", known) + ".")));
  }
}
