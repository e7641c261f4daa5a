package org.jmpirun.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.launcher.run.JmpirunCommand;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the parts of the JDK that take a new JVM over 10 ms off the path of a plain launch. */
class StartUpCostTest {
  private static final String START =
      "jmpirun_home=$0; . \"$0/libexec/start.sh\"; jmpirun_start \"$@\"";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
  void aLaunchSetsUpNoSlowPartOfTheJdk(MpiLibrary library) throws IOException {
    Path program = library.compile("world");
    // The first launch with a library probes it.
    Command.jmpirun("-n", 1, "--dry-run", program).run().succeeded();
    Path log = folder.resolve("classes");
    List<?> launch = List.of(JmpirunCommand.class.getName(), "-n", 1, program);
    Command.of("bash", "-c", START, Project.HOME, "-Xlog:class+init:file=" + log, launch)
        .env("JMPIRUN_AOT", "off")
        .run()
        .succeeded();

    assertThat(Files.readAllLines(log).stream().filter(line -> line.contains("Initializing")))
        .anyMatch(line -> line.contains("'org/jmpirun/launcher/posix/ffi/Spawner'"))
        // Duration.multipliedBy and dividedBy use it.
        .noneMatch(line -> line.contains("'java/math/BigDecimal'"))
        // A record's generated equals, hashCode or toString.
        .noneMatch(line -> line.contains("'java/lang/runtime/ObjectMethods'"))
        .noneMatch(line -> line.contains("'jdk/internal/foreign/abi/DowncallLinker'"));
  }
}
