package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.cli.Commands;
import org.jmpirun.launcher.cli.Requests;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.OptionHelp;
import org.jmpirun.launcher.options.Respelling;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.search.Space;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The {@code jmpitune} command, which without a subcommand measures and writes a tuning file. */
@Command(
    name = "jmpitune",
    customSynopsis = {
      "jmpitune [options] [-o FILE] [--budget TIME]",
      "       jmpitune [options] [FILE...] --program PROGRAM [ARGUMENT...]",
      "       jmpitune compare | check ..."
    },
    description =
        "Searches for faster collective algorithms and transport settings for the job that the"
            + " launch options describe, and writes a tuning file that jmpirun then finds.%n",
    subcommands = {CompareCommand.class, CheckCommand.class})
public final class JmpituneCommand implements Callable<Integer> {
  private static final String NAME = "jmpitune";

  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin MeasureOptions measure = new MeasureOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Default: the job's own name, in --tuning-dir or else your configuration folder.")
  @Nullable Path output;

  @Option(
      names = "--assume-commutative",
      description = "Also try algorithms that are wrong for non-commutative operations.")
  boolean assumeCommutative;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Parameters(
      paramLabel = "FILE",
      description = "With --program: the files to pick among. Default: those that jmpirun can see.")
  List<Path> candidates = new ArrayList<>();

  public static void main(String[] arguments) {
    Commands.exitWith(commandLine(), arguments);
  }

  public static CommandLine commandLine() {
    CommandLine command = new CommandLine(new JmpituneCommand());
    List<CommandLine> all = new ArrayList<>(List.of(command));
    all.addAll(command.getSubcommands().values());
    for (CommandLine each : all) {
      boolean launches = !(each.getCommand() instanceof CheckCommand);
      LaunchOptions.addTo(each.getCommandSpec(), launches ? Launching.GROUPS : Set.of());
      OptionHelp.install(each);
    }
    command
        .getCommandSpec()
        .version(NAME + " " + Installation.version())
        .preprocessor(new Respelling(Set.of(MeasureOptions.PROGRAM), JmpituneCommand::say));
    return command;
  }

  static void say(String message) {
    Commands.say(NAME, message);
  }

  static void warn(String message) {
    say("warning: " + message);
  }

  @Override
  public Integer call() throws IOException {
    if (measure.program.isEmpty() && !candidates.isEmpty()) {
      throw Refusal.badInput(
          ("unexpected \"" + candidates.getFirst() + "\". The subcommands are compare and check;")
              + " to tune for a program, put --program before it.");
    }
    Launching launching = Launching.of(spec);
    Budget budget = measure.budget("2m");
    try (Jobs jobs = new Jobs(budget, measure.timeout(), measure.freshData())) {
      JobShape shape = jobs.shape(launching.words()).requireSeveralRanks();
      // The first folder, because a file in any later one could be hidden.
      Path folder = Requests.tuning(launching.settings()).folders().getFirst();
      OutputFile file = OutputFile.at(output == null ? folder.resolve(shape.wantedName()) : output);
      boolean written =
          measure.program.isEmpty()
              ? new CollectiveSearch(jobs, launching, shape, space(launching, shape), budget)
                  .searchInto(file, output != null)
              : pick(new ProgramPick(jobs, launching, shape, measure.program, budget), file);
      if (written && !budget.isInterrupted()) {
        boolean found = jobs.shape(launching.words()).file().equals(Optional.of(file.path()));
        System.out.println(
            found
                ? "jmpirun now loads it for such jobs. To see the gain: jmpitune compare, with the same options"
                : "To use it, give jmpirun --tuning-bin " + file.path());
      }
    }
    return ExitCode.SUCCESS;
  }

  private Space space(Launching launching, JobShape shape) {
    return new Space(
        shape.target(launching.settings().environment()),
        shape.provider(),
        !JobShape.fabricsOf(shape.wantedName()).equals("ofi"),
        measure.collectives(),
        assumeCommutative);
  }

  private boolean pick(ProgramPick pick, OutputFile file) throws IOException {
    Entrant winner = pick.winner(candidates);
    boolean isNews = !winner.shape().file().equals(pick.shape().file());
    if (isNews || (output != null && !pick.budget().isInterrupted())) {
      file.write(pick.text(winner));
      return true;
    }
    return false;
  }
}
