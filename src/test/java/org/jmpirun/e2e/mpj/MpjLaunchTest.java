package org.jmpirun.e2e.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Command.jmpirun;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which an MPJ program gets to its ranks. */
class MpjLaunchTest {
  private static final Path SOURCE = Project.resource("mpj/Greeting.java");

  @TempDir Path folder;

  @Test
  void jmpijavacFindsTheApiAndAnMpjrunLineRuns() {
    assertThat(jmpijavac("-d", folder, SOURCE).run().succeeded().err()).isEmpty();
    Result result =
        jmpirun("-np", 2, "-dev", "multicore", "-Dword=w", "-Xmx64m", "Greeting", "a")
            .in(folder)
            .run();
    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("0 [0, 2, native, a] [a] w", "1 [1, 2, native, a] [a] w");
  }

  @Test
  @WholeRunOnly
  void aFatJarWithMpjExpressInsideRuns() {
    Path jar = folder.resolve("fat.jar");
    Path tool = Project.JAVA.resolveSibling("jar");
    Command.of(tool, "-xf", MpjExpress.jar(), "mpi", "mpjbuf", "mpjdev", "xdev")
        .in(folder)
        .run()
        .succeeded();
    Command.of(
            tool,
            "-cfe",
            jar,
            "Greeting",
            "mpi",
            "mpjbuf",
            "mpjdev",
            "xdev",
            "-C",
            MpjExpress.classes(),
            ".")
        .in(folder)
        .run()
        .succeeded();
    Result result = jmpirun("-np", 1, "-jar", jar).run().succeeded();
    assertThat(result.out()).isEqualTo("0 [0, 1, native] [] null\n");
    assertThat(result.err()).isEmpty();
  }

  @Test
  @WholeRunOnly
  void aSourceRunsAndAnExceptionThroughFinalizeEndsTheJob() {
    Result result = jmpirun("-n", 2, SOURCE, "throw").run().exited(1);
    assertThat(result.err()).contains("mpi.MPIException: 1 items at offset 0", "Greeting.main(");
  }

  @Test
  @WholeRunOnly
  void theOptionOverridesAndReachesAScriptsJvm() {
    Command script =
        jmpirun(
            "--api",
            "mpj",
            "--java",
            Project.JAVA,
            "-n",
            1,
            "sh",
            "-c",
            "java -cp $0 Greeting a",
            MpjExpress.classes());
    assertThat(script.run().succeeded().out()).isEqualTo("0 [a] [a] null\n");
    jmpirun("--api", "openmpi", "-n", 1, SOURCE).run().refused(2, "does not compile", "Rank()");
    assertThat(jmpijavac("--api", "openmpi", "-d", folder, SOURCE).run().exited(1).err())
        .contains("Rank()");
  }

  @Test
  @WholeRunOnly
  void aMistakeIsToldInTheTermsOfTheProgramsOwnApi() throws IOException {
    Path broken =
        Files.writeString(
            folder.resolve("Greeting.java"),
            Files.readString(SOURCE).replace("(args, own)", "(args, misspelt)"));
    for (Command command : List.of(jmpijavac(broken), jmpirun("-n", 1, broken))) {
      assertThat(command.run().err()).contains("misspelt", "1 error").doesNotContain("Rank()");
    }
  }

  @Test
  @WholeRunOnly
  void aRecordingHasTheCallsUnderTheirUsualName() throws IOException {
    Path recording = folder.resolve("rank.jfr");
    jmpirun(
            "-n",
            1,
            "-XX:StartFlightRecording=filename=" + recording,
            "-cp",
            MpjExpress.classes(),
            "Greeting")
        .run()
        .succeeded();
    assertThat(RecordingFile.readAllEvents(recording))
        .map(event -> event.getEventType().getName())
        .contains("jmpirun.MpiCall");
  }

  @Test
  void whatCannotWorkIsRefused() {
    jmpijavac("--api", "intel").run().refused(2, "Give openmpi or mpj");
    jmpirun("-n", 1, "-cp", MpjExpress.classes(), "Greeting", ":", "-n", 1, Project.APP_JAR)
        .run()
        .refused(2, "Run them as separate jobs");
  }

  private static Command jmpijavac(Object... arguments) {
    return Command.of(Project.bin("jmpijavac"), "-J-XX:TieredStopAtLevel=1", List.of(arguments));
  }
}
