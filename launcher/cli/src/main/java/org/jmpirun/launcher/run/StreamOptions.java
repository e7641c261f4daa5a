package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.LaunchOptions.ERROR_PATTERN;
import static org.jmpirun.launcher.options.LaunchOptions.HANG_TIMEOUT;
import static org.jmpirun.launcher.options.LaunchOptions.KEEP_GOING;
import static org.jmpirun.launcher.options.LaunchOptions.KILL_GRACE;
import static org.jmpirun.launcher.options.LaunchOptions.LABEL;
import static org.jmpirun.launcher.options.LaunchOptions.LABEL_FORMAT;
import static org.jmpirun.launcher.options.LaunchOptions.OUTPUT_FOLDER;
import static org.jmpirun.launcher.options.LaunchOptions.OUTPUT_PATTERN;
import static org.jmpirun.launcher.options.LaunchOptions.OUTPUT_TREE;
import static org.jmpirun.launcher.options.LaunchOptions.PROFILE;
import static org.jmpirun.launcher.options.LaunchOptions.PROFILE_HTML;
import static org.jmpirun.launcher.options.LaunchOptions.PROFILE_JSON;
import static org.jmpirun.launcher.options.LaunchOptions.SHOW_EXIT_CODES;
import static org.jmpirun.launcher.options.LaunchOptions.STDIN;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jmpirun.base.ShellWords;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.job.JobSettings;
import org.jmpirun.launcher.job.console.OutputFiles;
import org.jmpirun.launcher.job.console.StdinTarget;
import org.jmpirun.launcher.job.model.FailurePolicy;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.recorder.Recording;

/** Reads the options about a running job's input and output. */
final class StreamOptions {
  private StreamOptions() {}

  static JobSettings jobSettings(
      Settings settings, List<Segment> programs, boolean countPortBytes) {
    Optional<Duration> hangTimeout = settings.get(HANG_TIMEOUT);
    Recording unprofiled = hangTimeout.isPresent() ? Recording.ACTIVITY : Recording.OFF;
    StringJoiner command = new StringJoiner(" : ");
    for (Segment program : programs) {
      command.add(ShellWords.join(program.operands()));
    }
    return new JobSettings(
        command.toString(),
        settings.get(LABEL_FORMAT).orElse(settings.isOn(LABEL) ? "[%r] " : ""),
        files(settings),
        settings.get(STDIN).orElse(StdinTarget.rank(0)),
        new FailurePolicy(
            settings.isOn(KEEP_GOING),
            settings.get(KILL_GRACE).orElse(FailurePolicy.DEFAULT.gracePeriod())),
        hangTimeout,
        settings.isOn(SHOW_EXIT_CODES),
        countPortBytes,
        isProfiled(settings) ? Recording.PROFILE : unprofiled);
  }

  static boolean isProfiled(Settings settings) {
    return settings.isOn(PROFILE)
        || settings.get(PROFILE_JSON).isPresent()
        || settings.get(PROFILE_HTML).isPresent();
  }

  static void checkStdin(Settings settings, int ranks) {
    if (settings.get(STDIN).filter(target -> target.first() >= ranks).isPresent()) {
      throw settings.setting(STDIN).orElseThrow().refusal("a rank from 0 to " + (ranks - 1));
    }
  }

  private static OutputFiles files(Settings settings) {
    Optional<String> tree = settings.get(OUTPUT_TREE);
    if (tree.isPresent()) {
      String folder = tree.get().replaceFirst("(?i):nocopy$", "");
      return OutputFiles.openMpi(Path.of(folder), folder.equals(tree.get()));
    }
    OutputFiles inFolder =
        settings.get(OUTPUT_FOLDER).map(OutputFiles::folder).orElse(OutputFiles.NONE);
    return OutputFiles.patterns(
        settings.get(OUTPUT_PATTERN).or(inFolder::stdout),
        settings.get(ERROR_PATTERN).or(inFolder::stderr));
  }
}
