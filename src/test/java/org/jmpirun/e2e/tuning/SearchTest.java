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
import org.jmpirun.e2e.support.WholeRunOnly;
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
  void aSearchThatFindsNothingInstallsNothing() {
    Result search =
        jmpitune.command("-np", 2, "--platform", "zen4", "--budget", "1s").run().succeeded();

    assertThat(search.err()).contains("Tuning 2 ranks", "give a larger --budget");
    assertThat(search.out()).contains("no tuning file is written");
    assertThat(folder.resolve("jmpirun")).isEmptyDirectory();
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
      assertThat(result.out()).contains("no tuning file is written");
      assertThat(folder.resolve("out.dat")).doesNotExist();
      search.until("its jobs to end", () -> children.stream().noneMatch(ProcessHandle::isAlive));
    }
  }

  @Test
  @WholeRunOnly
  void aProgramsOwnTimePicksAFileThatChangesNoOtherSizeOrLibrary() throws IOException {
    Path mpichs = Files.createDirectory(folder.resolve("jmpirun")).resolve("tuning_skx_shm.dat");
    Files.writeString(mpichs, "format = 1\nlibrary = mpich\n");
    Path program =
        jmpitune.script(
            "program",
            """
            [ "$1 $2" = '--budget two words' ] || exit 9
            case $OMPI_MCA_btl_vader_eager_limit in
              1111) ;;
              2222) echo "cannot open mesh.in" >&2; exit 7 ;;
              *) sleep 1 ;;
            esac
            """);
    Path fast = jmpitune.tuningFile("fast.dat", EAGER + 1111);
    Path broken = jmpitune.tuningFile("broken.dat", EAGER + 2222);
    List<Object> options = List.of("-n", 2, "--platform", "skx", "--no-tuning", "--budget", "1h");

    Result result =
        jmpitune
            .command(options, broken, fast, "--program", program, "--budget", "two words")
            .run()
            .succeeded();

    assertThat(result.err())
        .contains("Dropped " + broken + ": it failed with exit code 7", "cannot open mesh.in");
    assertThat(result.out())
        .contains("Wrote " + mpichs.resolveSibling("tuning_skx_shm.openmpi4.dat"));
    assertThat(eagerLimit(2)).isEqualTo("1111");
    assertThat(eagerLimit(4)).as("the shipped one").isEqualTo(String.valueOf(9 * 1024));
    assertThat(mpichs).hasContent("format = 1\nlibrary = mpich\n");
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

  private String eagerLimit(int ranks) {
    return Command.jmpirun(
            "-n", ranks, "--platform", "skx", "printenv", "OMPI_MCA_btl_vader_eager_limit")
        .env("XDG_CONFIG_HOME", folder)
        .run()
        .succeeded()
        .lines()
        .getFirst();
  }
}
