package org.jmpirun.e2e.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;

/** Debian's MPJ Express 0.44, the oracle. */
final class MpjExpress {
  private static final Path HOME = Path.of("/usr/share/mpj");

  private MpjExpress() {}

  /** Outside CI, a missing file skips the test. */
  static Path installed(String file) {
    assumeTrue(
        Files.exists(Path.of(file)) || System.getenv("CI") != null, file + " is not installed");
    return Path.of(file);
  }

  static Path jar() {
    return installed("/usr/share/java/mpj.jar");
  }

  /** The programs of {@code resources/mpj}, compiled against MPJ Express's own jar. */
  static synchronized Path classes() {
    Path classes = Project.scratch().resolve("mpj-classes");
    if (!Files.exists(classes)) {
      List<String> words =
          new ArrayList<>(List.of("-proc:none", "-cp", "" + jar(), "-d", "" + classes));
      Stream.of("Agreed", "Specified", "Greeting")
          .forEach(name -> words.add("" + Project.resource("mpj/" + name + ".java")));
      assertThat(
              ToolProvider.getSystemJavaCompiler()
                  .run(null, null, null, words.toArray(String[]::new)))
          .isZero();
    }
    return classes;
  }

  /** What {@code mpjrun -dev multicore} starts. Debian's script itself lacks log4j. */
  static Command multicore(
      int ranks, Path folder, Object classPath, String mainClass, Object... arguments) {
    String jars =
        Stream.of("smpdev", "xdev", "mpjbuf", "loader2", "starter", "mpiExp")
            .map(name -> HOME.resolve("lib/" + name + ".jar") + ":")
            .collect(Collectors.joining());
    return Command.of(
            Project.JAVA,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            jars + "/usr/share/java/log4j-1.2.jar",
            "runtime.starter.MulticoreStarter",
            folder,
            ranks,
            "smpdev",
            "useLocalLoader",
            classPath,
            mainClass,
            List.of(arguments))
        .env("MPJ_HOME", HOME)
        .in(folder);
  }
}
