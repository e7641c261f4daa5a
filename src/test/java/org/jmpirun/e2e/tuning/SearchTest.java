package org.jmpirun.e2e.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code jmpitune} on real jobs. What wins depends on the machine, so only its conduct is tested.
 */
@Alone
class SearchTest {
  private static final String EAGER = "[openmpi]\nbtl_vader_eager_limit = ";

  @TempDir Path folder;
  private Jmpitune jmpitune;

  @BeforeEach
  void setUp() {
    jmpitune = new Jmpitune(folder);
  }

  @Test
  void theNextLaunchLoadsTheNewFileAndTheOldOneIsKept() throws IOException {
    Path file = Files.createDirectory(folder.resolve("jmpirun")).resolve("tuning_skx_shm.dat");
    Files.writeString(file, "format = 1\n; mine\n[gpu.sm_90]\ndevice_min = 1K\n");
    Result search =
        jmpitune.command("-np", 2, "--platform", "skx", "--budget", "3s").run().succeeded();
    assertThat(search.out()).contains("Wrote " + file, "jmpirun now loads it");
    assertThat(search.err()).contains("Tuning 2 ranks", "give a larger --budget");
    assertThat(file).content().contains("Written by jmpitune", "device_min");
    assertThat(Path.of(file + ".old1")).content().contains("; mine");
    Result launch =
        Command.jmpirun("-n", 2, "--platform", "skx", "--debug", 2, Project.APP_JAR)
            .env("XDG_CONFIG_HOME", folder)
            .run()
            .succeeded();
    assertThat(launch.out()).contains("Load tuning file: \"" + file).doesNotContain("not found");
  }

  @Test
  void aSearchThatFindsNothingLeavesAnotherLibrarysFileInPlace() throws IOException {
    Path file = Files.createDirectory(folder.resolve("jmpirun")).resolve("tuning_skx_shm.dat");
    Files.writeString(file, "format = 1\nlibrary = mpich\n");
    Result search =
        jmpitune.command("-n", 2, "--platform", "skx", "--budget", "1s").run().succeeded();
    assertThat(search.err()).contains(file + " is not this job's tuning");
    assertThat(search.out()).contains("is left as it was");
    assertThat(file).content().contains("library = mpich");
  }

  @Test
  void candidatesThatCrashOrHangAreNamedAndAnInterruptLeavesNothingBehind() throws IOException {
    Path java =
        jmpitune.script(
            "java",
            """
            case $OMPI_MCA_btl_vader_eager_limit in
              17408) kill -SEGV $$ ;;
              33792) exec sleep 600 ;;
            esac
            exec '%s' "$@"
            """
                .formatted(Project.JAVA));
    List<Object> options =
        List.of("-n", 2, "--java", java, "--collectives", "bcast", "-o", "out.dat");
    try (Running search = jmpitune.command(options, "--budget", "1h").start()) {
      search.until("the hang", () -> search.err().contains("it hung"));
      List<ProcessHandle> children = search.process().descendants().toList();
      search.signal("TERM");
      Result result = search.await().exited(143);
      assertThat(result.err())
          .contains("Dropped btl_vader_eager_limit = 17K: it failed with exit code 139")
          .contains("Dropped btl_vader_eager_limit = 33K")
          .doesNotContain("Dropped btl_vader_eager_limit = 9K");
      assertThat(result.out()).contains("Nothing had won twice yet");
      assertThat(folder.resolve("out.dat")).doesNotExist();
      search.until("its jobs to end", () -> children.stream().noneMatch(ProcessHandle::isAlive));
    }
  }

  @Test
  void aProgramsOwnTimePicksTheFile() throws IOException {
    Path program =
        jmpitune.script(
            "program",
            """
            [ "$1 $2" = '--budget two words' ] || exit 9
            case $OMPI_MCA_btl_vader_eager_limit in
              1111) ;;
              2222) exit 7 ;;
              *) sleep 1 ;;
            esac
            """);
    Path fast = jmpitune.tuningFile("fast.dat", EAGER + 1111);
    Path broken = jmpitune.tuningFile("broken.dat", EAGER + 2222);
    Result result =
        jmpitune
            .command(
                "-n",
                2,
                "--no-tuning",
                "-o",
                "out.dat",
                "--budget",
                "1h",
                broken,
                fast,
                "--program",
                program,
                "--budget",
                "two words")
            .run()
            .succeeded();
    assertThat(result.err()).contains("Dropped " + broken + ": it failed with exit code 7");
    assertThat(folder.resolve("out.dat")).content().contains("btl_vader_eager_limit = 1111");
  }

  @Test
  void badRequestsAreRefusedBeforeAnyMeasuring() {
    jmpitune.command("-n", 1).run().refused(2, "-n 2 or more");
    jmpitune.command("--budget", "soon").run().refused(2, "--budget needs a time");
    jmpitune.command("-n", 2, "-o", folder).run().refused(2, "cannot write");
    jmpitune.command("-n", 2, "--provider", "mxl").run().refused(2, "mlx");
    jmpitune.command("--budgte", 1).run().refused(2, "Did you mean --budget?");
    jmpitune.command("comprae").run().refused(2, "compare and check");
  }
}
