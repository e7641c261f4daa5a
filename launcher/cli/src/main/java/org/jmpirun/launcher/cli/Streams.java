package org.jmpirun.launcher.cli;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jmpirun.launcher.job.JobSettings;
import org.jmpirun.launcher.job.OutputFiles;
import org.jmpirun.launcher.job.StdinTarget;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;

/** Reads the options about a running job's input and output. */
final class Streams {
  private Streams() {}

  static JobSettings jobSettings(Settings settings, boolean countPortBytes) {
    return new JobSettings(
        settings.text(Option.LABEL_FORMAT).orElse(settings.isOn(Option.LABEL) ? "[%r] " : ""),
        files(settings),
        settings.get(Option.STDIN).map(Streams::stdin).orElse(StdinTarget.rank(0)),
        settings.duration(Option.TIME_LIMIT),
        settings.isOn(Option.SHOW_EXIT_CODES),
        countPortBytes);
  }

  static void checkStdin(Settings settings, int ranks) {
    for (Setting setting : settings.all(Option.STDIN)) {
      if (stdin(setting).first() >= ranks) {
        throw setting.refusal("a rank from 0 to " + (ranks - 1));
      }
    }
  }

  private static OutputFiles files(Settings settings) {
    Optional<String> tree = settings.text(Option.OUTPUT_TREE);
    if (tree.isPresent()) {
      String folder = tree.get().replaceFirst("(?i):nocopy$", "");
      return OutputFiles.openMpi(Path.of(folder), folder.equals(tree.get()));
    }
    OutputFiles inFolder =
        settings
            .text(Option.OUTPUT_FOLDER)
            .map(folder -> OutputFiles.folder(Path.of(folder)))
            .orElse(OutputFiles.NONE);
    return OutputFiles.patterns(
        settings.text(Option.OUTPUT_PATTERN).or(inFolder::stdout),
        settings.text(Option.ERROR_PATTERN).or(inFolder::stderr));
  }

  private static StdinTarget stdin(Setting setting) {
    String value = setting.value().toLowerCase(Locale.ROOT);
    return switch (value) {
      case "all" -> StdinTarget.ALL;
      case "none" -> StdinTarget.NONE;
      default -> {
        if (!value.matches("[0-9]{1,9}")) {
          throw setting.refusal("a rank, all or none");
        }
        yield StdinTarget.rank(Integer.parseInt(value));
      }
    };
  }
}
