package org.jmpirun.launcher.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;

/**
 * A Java installation on a host.
 *
 * @param release its feature release, such as 25
 * @param aotCache the ranks' cache, if one was made with it
 */
public record Jvm(String executable, String version, int release, Optional<String> aotCache) {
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
    try {
      Jvm own = own();
      if (Files.isSameFile(executable, Path.of(own.executable))) {
        return own;
      }
      Process java =
          new ProcessBuilder(executable.toString(), "-version").redirectErrorStream(true).start();
      java.getOutputStream().close();
      Matcher version =
          Pattern.compile("version \"((?:1\\.)?([0-9]{1,4})[^\"]*)\"")
              .matcher(new String(java.getInputStream().readAllBytes(), UTF_8));
      if (version.find()) {
        int release = Integer.parseInt(version.group(2));
        return new Jvm(executable.toString(), version.group(1), release, Optional.empty());
      }
    } catch (IOException cannotRun) {
      // Refused below, like any other program that is no JVM.
    }
    throw new Refusal(
        ExitCode.NOT_RUNNABLE,
        executable + " does not answer -version as a JVM does. Name a JDK with --java.");
  }
}
