package org.jmpirun.launcher.survey;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.TimedRun;

/**
 * A Java installation on a host.
 *
 * @param release its feature release, such as 25
 * @param aotCache the ranks' cache, if one was made with it
 */
public record Jvm(String executable, String version, int release, Optional<String> aotCache) {
  /** A JVM may have to load from a busy network file system. */
  private static final Duration VERSION_TIMEOUT = Duration.ofSeconds(30);

  /** The one that runs this code. */
  static Jvm own() {
    return new Jvm(
        System.getProperty("java.home") + "/bin/java",
        System.getProperty("java.version"),
        Runtime.version().feature(),
        Optional.ofNullable(System.getProperty("jmpirun.aot"))
            .map(folder -> folder + "/ranks.aot")
            .filter(cache -> new File(cache).canRead()));
  }

  static Jvm at(Path executable) {
    return at(executable, VERSION_TIMEOUT);
  }

  static Jvm at(Path executable, Duration limit) {
    String fault = "does not answer -version as a JVM does";
    try {
      Jvm own = own();
      if (Files.isSameFile(executable, Path.of(own.executable))) {
        return own;
      }
      TimedRun java = TimedRun.of(new ProcessBuilder(executable.toString(), "-version"), limit);
      Matcher version =
          Pattern.compile("version \"((?:1\\.)?([0-9]{1,4})[^\"]*)\"")
              .matcher(java.out() + java.err());
      if (java.exitCode().isEmpty()) {
        fault = "did not finish -version within " + limit.toSeconds() + " s";
      } else if (version.find()) {
        int release = Integer.parseInt(version.group(2));
        return new Jvm(executable.toString(), version.group(1), release, Optional.empty());
      }
    } catch (IOException cannotRun) {
      // Refused below, like any other program that is no JVM.
    }
    throw new Refusal(
        ExitCode.NOT_RUNNABLE, executable + " " + fault + ". Name a JDK with --java.");
  }
}
