package org.jmpirun.launcher.run;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IniFile;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.bootstrap.entry.Bootstraps;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.Command;
import org.jmpirun.launcher.command.CommandParser;
import org.jmpirun.launcher.command.Commands;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.command.Syntax;
import org.jmpirun.launcher.job.Cluster;
import org.jmpirun.launcher.job.JobResult;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.options.HydraOptionFiles;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.LibraryOptions;
import org.jmpirun.launcher.options.MpirunOptions;
import org.jmpirun.launcher.options.ReportOptions;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.report.LaunchTimings;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Allocations;
import org.jmpirun.providers.mpi.MpiFinder;
import org.jmpirun.providers.mpi.MpiInstallation;

/** The {@code jmpirun} command. */
public final class JmpirunCommand implements Command {
  private static final String NAME = "jmpirun";

  private final LaunchTimings timings = new LaunchTimings();

  public static void main(String[] arguments) {
    Command jmpirun = new JmpirunCommand();
    Threads.start("warm-up", JmpirunCommand::warmUp);
    ThisProcess.exit(Commands.run(jmpirun, ThisProcess.arguments(arguments)));
  }

  /** In the order in which a launch comes to need them. */
  private static void warmUp() {
    Bootstraps.warmUp();
    Cluster.warmUp();
    IniFile.warmUp();
  }

  static void say(String message) {
    Commands.say(NAME, message);
  }

  @Override
  public Syntax syntax() {
    return new Syntax(
        NAME,
        "Starts an MPI job, tuned and explained.",
        List.of(
            "jmpirun [options] app.jar [args]",
            "jmpirun [options] -cp PATH pkg.Main [args]",
            "jmpirun [options] Main.java [args]",
            "jmpirun [options] program [args]",
            "jmpirun -n 1 a.jar : -n 7 b.jar"),
        "Long options take one dash or two. Intel MPI's and Open MPI's flags work too.",
        Syntax.Operands.PROGRAMS,
        LaunchOptions.GROUPS);
  }

  /** Tools such as Horovod read this to tell which MPI they have. */
  @Override
  public String version(Arguments arguments) {
    Settings settings = Settings.read(arguments.jobFlags());
    String library =
        MpiFinder.find(settings.get(LibraryOptions.MPI), List.of(), settings.environment())
            .installation()
            .map(MpiInstallation::title)
            .orElse("no MPI library found");
    return Installation.version() + " (" + library + ")";
  }

  @Override
  public int run(Arguments typed) throws IOException {
    Arguments arguments = typed.operands().isEmpty() ? withHydrasPrograms(typed) : typed;
    Settings settings = Settings.read(arguments.jobFlags(), arguments.operands());
    try {
      if (settings.isOn(ReportOptions.LIST_HOSTS)) {
        Allocation hosts = JobHosts.allocation(settings, arguments.segments());
        System.out.println(String.join("\n", Allocations.listing(hosts)));
        return ExitCode.SUCCESS;
      }
      return launch(settings, arguments.segments());
    } catch (Refusal refusal) {
      throw settings.withOrigins(refusal);
    }
  }

  private static Arguments withHydrasPrograms(Arguments typed) {
    Arguments all =
        HydraOptionFiles.programFile(ThisProcess.environment())
            .map(file -> CommandParser.withProgramsOf(file, typed))
            .orElse(typed);
    all.notices().stream()
        .filter(notice -> !typed.notices().contains(notice))
        .forEach(JmpirunCommand::say);
    return all;
  }

  private int launch(Settings settings, List<Segment> programs) throws IOException {
    settings.setting(MpirunOptions.REPORT_PID).ifPresent(PidReport::write);
    Optional<ProfileOutput> profile =
        JobSettingsReader.isProfiled(settings)
            ? Optional.of(new ProfileOutput(settings))
            : Optional.empty();
    try (Launch launch = Launch.prepare(settings, programs, timings, JmpirunCommand::say)) {
      LaunchReport report = new LaunchReport(launch, settings, timings);
      if (settings.isOn(ReportOptions.DRY_RUN) || settings.isOn(ReportOptions.JSON)) {
        report.printDryRun();
        return ExitCode.SUCCESS;
      }
      JobResult result = launch.run(JobConsole.ofThisProcess(), report::onEvent);
      report.printEnd(result);
      return profile.isPresent() ? profile.get().deliver(launch.plan(), result) : result.exitCode();
    }
  }
}
