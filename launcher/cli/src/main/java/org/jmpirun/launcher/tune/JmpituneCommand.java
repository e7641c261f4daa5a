package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.Command;
import org.jmpirun.launcher.command.Commands;
import org.jmpirun.launcher.command.Syntax;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionGroup;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.ValueType;
import org.jmpirun.launcher.run.Requests;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.search.Space;

/** The {@code jmpitune} command, which without a subcommand measures and writes a tuning file. */
public final class JmpituneCommand implements Command {
  private static final String NAME = "jmpitune";

  private static final OptionGroup OPTIONS = new OptionGroup("");
  private static final Option<Path> OUTPUT =
      OPTIONS.add(
          "-o --output FILE",
          ValueType.PATH,
          "Default: the job's own name, in --tuning-dir or else your configuration folder.");
  private static final Option<Boolean> ASSUME_COMMUTATIVE =
      OPTIONS.add("--assume-commutative", ValueType.SWITCH, "The same as --assume commutative.");

  public static void main(String[] arguments) {
    System.exit(Commands.run(new JmpituneCommand(), ThisProcess.arguments(arguments)));
  }

  @Override
  public Syntax syntax() {
    return new Syntax(
        NAME,
        "Measures a job, and writes a tuning file that jmpirun then finds.",
        List.of(
            "jmpitune [options] [-o FILE] [--budget TIME]",
            "jmpitune [options] [FILE...] --program PROGRAM [ARGUMENT...]",
            "jmpitune compare | check ..."),
        "Searches for faster collective algorithms and transport settings for the job that the launch"
            + " options describe. With --program it picks among the FILEs, or else among those that jmpirun can see.",
        Syntax.Operands.FILES,
        MeasureOptions.besides(OPTIONS));
  }

  @Override
  public List<Command> subcommands() {
    return List.of(new CompareCommand(), new CheckCommand());
  }

  static void say(String message) {
    Commands.say(NAME, message);
  }

  static void warn(String message) {
    say("warning: " + message);
  }

  @Override
  public int run(Arguments arguments) throws IOException {
    MeasureOptions measure = new MeasureOptions(arguments.flags());
    List<Path> candidates = arguments.operands().stream().map(Path::of).toList();
    if (measure.program().isEmpty() && !candidates.isEmpty()) {
      throw Refusal.badInput(
          ("unexpected \"" + candidates.getFirst() + "\". The subcommands are compare and check;")
              + " to tune for a program, put --program before it.");
    }
    LaunchFlags flags = launchFlags(arguments);
    Optional<Path> output = arguments.flags().get(OUTPUT);
    Budget budget = measure.budget(Duration.ofMinutes(2));
    try (JobRunner jobs = new JobRunner(budget, measure.timeout(), measure.freshData())) {
      JobShape shape = jobs.shape(flags).requireSeveralRanks();
      // The first folder, because a file in any later one could be hidden.
      Path folder = Requests.tuning(flags.settings()).folders().getFirst();
      OutputFile file = OutputFile.at(output.orElse(folder.resolve(shape.wantedName())));
      boolean written =
          measure.program().isEmpty()
              ? new CollectiveSearch(jobs, flags, shape, space(flags, shape, measure), budget)
                  .searchInto(file, output.isPresent())
              : new ProgramSearch(jobs, flags, shape, measure.program(), budget)
                  .searchInto(file, output.isPresent(), candidates);
      if (written && !budget.isInterrupted()) {
        boolean found = jobs.shape(flags).file().equals(Optional.of(file.path()));
        System.out.println(
            found
                ? "jmpirun now loads it for such jobs. To see the gain: jmpitune compare, with the same options"
                : "To use it, give jmpirun --tuning-bin " + file.path());
      }
    }
    return ExitCode.SUCCESS;
  }

  private static LaunchFlags launchFlags(Arguments arguments) {
    List<Setting> typed = new ArrayList<>(arguments.launchFlags());
    if (arguments.flags().isOn(ASSUME_COMMUTATIVE)) {
      typed.add(Setting.of(LaunchOptions.ASSUME, Assumption.COMMUTATIVE.toString()));
    }
    return new LaunchFlags(typed);
  }

  private static Space space(LaunchFlags flags, JobShape shape, MeasureOptions measure) {
    boolean sharedMemory = !JobShape.fabricsOf(shape.wantedName()).equals("ofi");
    return new Space(flags.target(shape), shape.provider(), sharedMemory, measure.collectives());
  }
}
