package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.MpirunOptions.ABORT_SIGNAL;
import static org.jmpirun.launcher.options.MpirunOptions.IGNORE_EXIT_CODES;
import static org.jmpirun.launcher.options.MpirunOptions.NO_SIGNAL_FORWARDING;
import static org.jmpirun.launcher.options.MpirunOptions.OPTIONAL_FINALIZE;
import static org.jmpirun.launcher.options.MpirunOptions.TIMEOUT_SIGNAL;
import static org.jmpirun.launcher.options.ProgramOptions.HANG_TIMEOUT;
import static org.jmpirun.launcher.options.ProgramOptions.KEEP_GOING;
import static org.jmpirun.launcher.options.ProgramOptions.KILL_GRACE;
import static org.jmpirun.launcher.options.ProgramOptions.MAX_RESTARTS;
import static org.jmpirun.launcher.options.ProgramOptions.WITH_ULFM;
import static org.jmpirun.launcher.options.ReportOptions.PROFILE;
import static org.jmpirun.launcher.options.ReportOptions.PROFILE_HTML;
import static org.jmpirun.launcher.options.ReportOptions.PROFILE_JSON;
import static org.jmpirun.launcher.options.ReportOptions.SHOW_EXIT_CODES;
import static org.jmpirun.launcher.options.StreamOptions.STDIN;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jmpirun.base.ShellWords;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.job.JobSettings;
import org.jmpirun.launcher.job.model.EndingRules;
import org.jmpirun.launcher.job.model.FailurePolicy;
import org.jmpirun.launcher.model.RankSet;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.recorder.Recording;

/** Reads the options about a running job: its streams, its endings and what is recorded. */
final class JobSettingsReader {
  private JobSettingsReader() {}

  static JobSettings jobSettings(
      Settings settings, List<Segment> programs, boolean countPortBytes) {
    Optional<Duration> hangTimeout = settings.get(HANG_TIMEOUT);
    Recording unprofiled = hangTimeout.isPresent() ? Recording.ACTIVITY : Recording.OFF;
    StringJoiner command = new StringJoiner(" : ");
    for (Segment program : programs) {
      command.add(ShellWords.join(program.operands()));
    }
    OutputOptions output = new OutputOptions(settings);
    return new JobSettings(
        command.toString(),
        output.format(),
        output.files(),
        settings.get(STDIN).orElse(RankSet.rank(0)),
        new FailurePolicy(
            settings.isOn(KEEP_GOING),
            settings.isOn(WITH_ULFM),
            settings.get(KILL_GRACE).orElse(FailurePolicy.DEFAULT.gracePeriod()),
            endingRules(settings)),
        settings.get(MAX_RESTARTS).orElse(0),
        hangTimeout,
        !settings.isOn(NO_SIGNAL_FORWARDING),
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
    if (settings.get(STDIN).filter(target -> target.exceeds(ranks)).isPresent()) {
      throw settings.setting(STDIN).orElseThrow().refusal("a rank from 0 to " + (ranks - 1));
    }
  }

  private static EndingRules endingRules(Settings settings) {
    return new EndingRules(
        settings.isOn(IGNORE_EXIT_CODES),
        settings.isOn(OPTIONAL_FINALIZE),
        settings.get(TIMEOUT_SIGNAL).orElse(Signal.TERM),
        settings.get(ABORT_SIGNAL).orElse(Signal.TERM));
  }
}
