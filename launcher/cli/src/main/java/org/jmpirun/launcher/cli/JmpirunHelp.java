package org.jmpirun.launcher.cli;

import java.util.EnumSet;
import java.util.List;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionHelp;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.providers.mpi.MpiFinder;
import org.jmpirun.providers.mpi.MpiInstallation;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** What {@code jmpirun} says about itself: help and version, and the model for its man page. */
public final class JmpirunHelp {
  private JmpirunHelp() {}

  public static CommandLine commandLine() {
    CommandSpec spec = CommandSpec.create().name(JmpirunCommand.NAME);
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    spec.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the versions of jmpirun and of the MPI library.")
            .build());
    LaunchOptions.addTo(spec, EnumSet.allOf(Option.Group.class));
    spec.usageMessage()
        .header("Starts an MPI job, tuned and explained.")
        .customSynopsis(
            "jmpirun [options] app.jar [args]",
            "       jmpirun [options] -cp PATH pkg.Main [args]",
            "       jmpirun [options] Main.java [args]",
            "       jmpirun [options] program [args]",
            "       jmpirun -n 1 a.jar : -n 7 b.jar")
        .description(
            "Long options take one dash or two. Intel MPI's and Open MPI's flags work too.", "");
    CommandLine command = new CommandLine(spec);
    OptionHelp.install(command);
    return command;
  }

  /** Answers options among which is {@code --help} or {@code --version}. */
  static int answer(List<String> options) {
    CommandLine command = commandLine();
    try {
      ParseResult parsed = command.parseArgs(options.toArray(String[]::new));
      if (parsed.isVersionHelpRequested()) {
        System.out.println(version(parsed));
      } else {
        command.usage(System.out);
      }
      return ExitCode.SUCCESS;
    } catch (ParameterException mistake) {
      throw Commands.refusal(mistake);
    }
  }

  /** Tools such as Horovod read this to tell which MPI they have. */
  private static String version(ParseResult parsed) {
    Settings settings =
        Settings.read(
            LaunchOptions.typed(parsed), ThisProcess.environment(), Installation.current());
    String library =
        MpiFinder.find(settings.text(Option.MPI), List.of(), settings.environment())
            .installation()
            .map(MpiInstallation::title)
            .orElse("no MPI library found");
    return JmpirunCommand.NAME + " " + Installation.version() + " (" + library + ")";
  }
}
