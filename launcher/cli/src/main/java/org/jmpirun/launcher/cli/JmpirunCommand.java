package org.jmpirun.launcher.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.job.Cluster;
import org.jmpirun.launcher.options.CommandWords;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.report.LaunchTimings;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Allocations;

/** The {@code jmpirun} command. */
public final class JmpirunCommand {
  static final String NAME = "jmpirun";

  private JmpirunCommand() {}

  public static void main(String[] arguments) {
    LaunchTimings phases = new LaunchTimings();
    Threads.start("warm-up", Cluster::warmUp);
    ThisProcess.exit(exitCode(ThisProcess.arguments(arguments), phases));
  }

  static int exitCode(List<String> words, LaunchTimings phases) {
    try {
      return run(words, phases);
    } catch (IOException | RuntimeException failure) {
      return Failures.report(NAME, failure);
    }
  }

  static void say(String message) {
    Failures.say(NAME, message);
  }

  private static int run(List<String> words, LaunchTimings phases) throws IOException {
    List<TypedProgram> programs = new ArrayList<>();
    for (CommandWords.Segment segment : CommandWords.split(words, JmpirunCommand::say)) {
      Optional<List<Setting>> options = segment.settings();
      if (options.isEmpty()) {
        return JmpirunHelp.answer(segment.options());
      }
      programs.add(new TypedProgram(options.get(), segment.program()));
    }
    Settings settings =
        Settings.read(
            TypedProgram.jobOptions(programs), ThisProcess.environment(), Installation.current());
    Allocation allocation = JobHosts.allocation(settings, programs);
    if (settings.isOn(Option.LIST_HOSTS)) {
      System.out.println(String.join("\n", Allocations.listing(allocation)));
      return ExitCode.SUCCESS;
    }
    return new Launch(settings, phases)
        .run(Requests.of(settings, allocation, programs, JmpirunCommand::say));
  }
}
