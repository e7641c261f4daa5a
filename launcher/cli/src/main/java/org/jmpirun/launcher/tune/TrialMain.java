package org.jmpirun.launcher.tune;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jmpirun.base.AtomicFiles;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.RecordCodec;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.CommandParser;
import org.jmpirun.launcher.job.JobResult;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.options.ReportOptions;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.profile.JobProfile;
import org.jmpirun.launcher.report.LaunchTimings;
import org.jmpirun.launcher.run.JmpirunCommand;
import org.jmpirun.launcher.run.Launch;

/**
 * Runs one of jmpitune's jobs, and saves its {@link TrialResult}. Each job needs a JVM of its own,
 * because libpmix can serve only once in a process.
 */
public final class TrialMain {
  private TrialMain() {}

  /** Takes jmpirun's arguments. {@code libexec/trial} names the file for the result. */
  public static void main(String[] arguments) throws IOException {
    TrialResult result;
    try {
      result = launch(ThisProcess.arguments(arguments));
    } catch (Refusal refusal) {
      result = TrialResult.failure(refusal.exitCode(), refusal.getMessage());
    } catch (RuntimeException bug) {
      String cause =
          "internal error. Please report it with this trace:\n" + ExceptionUtils.getStackTrace(bug);
      result = TrialResult.failure(ExitCode.LAUNCH_FAILED, cause);
    }
    AtomicFiles.write(
        Path.of(System.getProperty("jmpirun.result")),
        RecordCodec.encode(TrialResult.class, result));
    ThisProcess.exit(result.exitCode());
  }

  private static TrialResult launch(List<String> words) {
    Arguments arguments = CommandParser.parse(new JmpirunCommand(), words);
    Settings settings = Settings.read(arguments.jobFlags());
    try (Launch launch =
        Launch.prepare(settings, arguments.segments(), new LaunchTimings(), _ -> {})) {
      if (settings.isOn(ReportOptions.DRY_RUN)) {
        return new TrialResult(
            ExitCode.SUCCESS, "", Optional.of(JobShape.of(launch.plan())), Optional.empty());
      }
      JobResult result = launch.run(JobConsole.ofThisProcess(), _ -> {});
      Optional<JobProfile> profile =
          settings.isOn(ReportOptions.PROFILE)
              ? Optional.of(JobProfile.of(launch.plan(), result))
              : Optional.empty();
      return new TrialResult(result.exitCode(), result.cause(), Optional.empty(), profile);
    } catch (Refusal refusal) {
      throw settings.withOrigins(refusal);
    }
  }
}
