package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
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
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionGroup;
import org.jmpirun.launcher.options.PlacementOptions;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.options.TuningOptions;
import org.jmpirun.launcher.options.ValueType;
import org.jmpirun.launcher.profile.JobProfile;
import org.jmpirun.launcher.profile.ProfileReader;
import org.jmpirun.launcher.run.Requests;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Workload;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.search.MeasuredFile;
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
  private static final Option<Path> PROFILE =
      OPTIONS.add(
          "--profile-json FILE",
          ValueType.PATH,
          "Search the calls in this profile, which jmpirun --profile-json saved.");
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
            "jmpitune [options] --profile-json FILE [--program PROGRAM [ARGUMENT...]]",
            "jmpitune [options] [FILE...] --program PROGRAM [ARGUMENT...]",
            "jmpitune compare | check ..."),
        "Searches for faster collective algorithms and transport settings for the job that the launch"
            + " options describe. With --program it searches the calls that the program makes, and confirms"
            + " on the program; with FILEs too, it picks among them instead.",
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
    if (arguments.flags().get(PROFILE).isPresent() && !candidates.isEmpty()) {
      throw Refusal.badInput(
          "--profile-json is for a search, and files are for picking among. Give just one.");
    }
    Optional<JobProfile> saved = arguments.flags().get(PROFILE).map(ProfileReader::read);
    LaunchFlags flags = launchFlags(arguments, saved);
    List<String> program = measure.program();
    Optional<Path> named = arguments.flags().get(OUTPUT);
    Budget budget = measure.budget(Duration.ofMinutes(2));
    try (JobRunner jobs = new JobRunner(budget, measure.timeout(), measure.freshData())) {
      JobShape shape = jobs.shape(flags, program).requireSeveralRanks();
      // The first folder, because a file in any later one could be hidden.
      Path folder = Requests.tuning(flags.settings()).folders().getFirst();
      OutputFile output = OutputFile.at(named.orElse(folder.resolve(shape.measuredName())));
      LaunchFlags usual = flags.withUsualTuning();
      JobShape installed = usual.equals(flags) ? shape : jobs.shape(usual, program);
      boolean ofProgram = saved.isPresent() || !program.isEmpty();
      MeasuredFile files =
          new MeasuredFile(
              space(flags, shape, measure, ofProgram),
              description(shape, measure, ofProgram),
              earlierSearch(output.path(), shape).or(installed::textFile));
      TunedJob job = new TunedJob(jobs, flags, shape, program, files, budget);
      SearchResult result = new SearchResult(job, output, named.isPresent());
      job.progress("Tuning " + shape.describe());
      if (!ofProgram) {
        result.save(job.searchCalls(files.space()));
      } else if (candidates.isEmpty()) {
        new ProgramSearch(job, result).search(saved.orElseGet(() -> jobs.profile(flags, program)));
      } else {
        new ProgramSearch(job, result).pick(candidates);
      }
    }
    return ExitCode.SUCCESS;
  }

  private static LaunchFlags launchFlags(Arguments arguments, Optional<JobProfile> profile) {
    List<Setting> typed = new ArrayList<>(arguments.launchFlags());
    if (arguments.flags().isOn(ASSUME_COMMUTATIVE)) {
      typed.add(Setting.of(TuningOptions.ASSUME, Assumption.COMMUTATIVE.toString()));
    }
    Settings settings = Settings.read(typed);
    if (settings.get(PlacementOptions.RANKS).isEmpty()
        && settings.get(PlacementOptions.RANKS_PER_HOST).isEmpty()) {
      profile.ifPresent(
          p -> typed.add(Setting.of(PlacementOptions.RANKS, "" + p.hostOfRank().size())));
    }
    return new LaunchFlags(typed);
  }

  private static Space space(
      LaunchFlags flags, JobShape shape, MeasureOptions measure, boolean ofProgram) {
    boolean sharedMemory = !JobShape.fabricsOf(shape.measuredName()).equals("ofi");
    List<TunedCollective> collectives =
        measure
            .collectives()
            .orElse(ofProgram ? List.of(TunedCollective.values()) : Workload.USUAL_COLLECTIVES);
    return new Space(flags.target(shape), shape.provider(), sharedMemory, collectives);
  }

  private static String description(JobShape shape, MeasureOptions measure, boolean ofProgram) {
    return shape.describe()
        + (ofProgram ? ", for " + measure.program().stream().findFirst().orElse("a profile") : "")
        + (measure.freshData() ? "" : ", unchanged buffers")
        + (", " + LocalDate.now(ZoneId.systemDefault()));
  }

  /** The file that is about to be replaced, if it is a tuning file for this library. */
  private static Optional<TuningFile> earlierSearch(Path file, JobShape shape) {
    try {
      return Optional.of(TuningFile.read(file))
          .filter(
              old -> old.library().orElse(shape.library().family()) == shape.library().family());
    } catch (Refusal missingOrAnotherKind) {
      return Optional.empty();
    }
  }
}
