package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code --max-restarts} on one host. LostHostRestartsTest has several. */
class RestartsTest {
  private static final String FAIL_TWICE = "[ $JMPIRUN_RESTART_COUNT = 2 ] || exit 3";

  private final LocalJob job;

  @TempDir Path folder;

  RestartsTest(@TempDir Path temporary) {
    job = new LocalJob(temporary);
  }

  static List<MpiLibrary> libraries() {
    return Sample.of(List.of(MpiLibrary.values()), 1);
  }

  /** Rank 1 exits before MPI_Init, then is killed, then aborts, while rank 0 waits for it. */
  @ParameterizedTest
  @MethodSource("libraries")
  void everyAttemptHasAFreshWireUp(MpiLibrary library) {
    Result result =
        job.jmpirun(
                "-n",
                2,
                "--max-restarts",
                5,
                Yielding.options(library),
                library.compile("restarted"))
            .run();
    assertThat(result.succeeded().lines()).containsExactly("attempt 3: sum 3");
    assertThat(result.err())
        .containsSubsequence(
            "code 4", "restart 1 of 5", "SIGKILL", "restart 2 of 5", "MPI_Abort", "restart 3 of 5");
    assertThat(job.leftovers()).isEmpty();
  }

  @Test
  void eachAttemptReadsStdinFromItsStartAndAddsToTheOutputFiles() throws IOException {
    Files.writeString(folder.resolve("in"), "skipped\nfile\nrest\n");
    Files.writeString(folder.resolve("rank.0.out"), "an earlier job's\n");
    String run =
        "jmpirun -n 1 --max-restarts 2 $1 sh -c 'read x; echo $JMPIRUN_RESTART_COUNT $x; %s'"
            .formatted(FAIL_TWICE);
    String script =
        "run() { %s; }; { read x; run '--output-dir .'; cat; } <in; printf 'pipe\\n' | run"
            .formatted(run);
    assertThat(job.shell(script).in(folder).run().succeeded().lines())
        .containsExactly("rest", "0 pipe", "1 pipe", "2 pipe");
    assertThat(folder.resolve("rank.0.out")).hasContent("0 file\n1 file\n2 file\n");
  }

  /** Joined, the 70 and the 1 would read as a number that nobody printed. */
  @Test
  void anAttemptNeverContinuesTheUnfinishedLineOfTheOneBefore() {
    String rank = "[ $JMPIRUN_RESTART_COUNT = 1 ] || { printf 70; exit 3; }; echo 1";
    assertThat(job.ranks(1, rank, "--max-restarts", 1).run().succeeded().out())
        .isEqualTo("70\n1\n");
    job.ranks(1, rank, "--max-restarts", 1, "--output-dir", folder).run().succeeded();
    assertThat(folder.resolve("rank.0.out")).hasContent("70\n1\n");
  }

  @Test
  @WholeRunOnly
  void theLastAttemptGivesTheExitCodeAndTheTimeLimitCoversThemAll() {
    Result last = job.ranks(2, "exit $((10 + JMPIRUN_RESTART_COUNT))", "--max-restarts", 2).run();
    assertThat(last.exited(12).err()).contains("restart 2 of 2").doesNotContain("restart 3");
    Result endless =
        job.ranks(1, "sleep 0.2; exit 1", "--max-restarts", 9999, "--timeout", "8s").run();
    assertThat(endless.exited(124).err()).contains("restart 2 of");
    assertThat(job.leftovers()).isEmpty();
  }

  @Test
  @WholeRunOnly
  void aPipeThatIsTooLongToKeepPreventsTheRestart() {
    job.shell("head -c 70M /dev/zero | jmpirun -n 1 --max-restarts 1 sh -c 'wc -c; exit 3'")
        .run()
        .refused(3, "no restart", "over 64 MiB");
  }

  /** The seed picks which rank is killed, and how many checkpoints after its start. */
  @Test
  @WholeRunOnly
  void theCheckpointingExampleReachesTheUndisturbedResult() {
    Random random = new Random(Sample.SEED);
    Path file = folder.resolve("plate");
    Result disturbed;
    try (Running running = heat(2, file).start()) {
      for (int kill = 1; kill <= (Sample.WHOLE ? 3 : 1); kill++) {
        int starts = kill;
        running.until("a start", () -> running.out().lines().count() == starts);
        int until = savedStep(file) + 200 * random.nextInt(1, 4);
        running.until("a checkpoint", () -> savedStep(file) >= until);
        List<ProcessHandle> ranks =
            running.process().children().filter(RestartsTest::isJvm).toList();
        ranks.get(random.nextInt(ranks.size())).destroyForcibly();
      }
      disturbed = running.await().succeeded();
    }
    assertThat(disturbed.lines().get(1)).matches("Starting at step [1-9]\\d*00");
    assertThat(disturbed.lines().getLast())
        .isEqualTo(heat(1, folder.resolve("undisturbed")).run().succeeded().lines().getLast());
  }

  private Command heat(int ranks, Path file) {
    return job.jmpirun(
        List.of("-n", ranks, "--max-restarts", 3, "--mca", "mpi_yield_when_idle", 1),
        List.of("-cp", Project.APP_JAR, "org.jmpirun.examples.CheckpointedHeat", file, 12_000));
  }

  private static boolean isJvm(ProcessHandle process) {
    return process.info().command().orElse("").endsWith("/java");
  }

  private static int savedStep(Path file) {
    try {
      return ByteBuffer.wrap(Files.readAllBytes(file)).getInt();
    } catch (IOException noneYet) {
      return 0;
    }
  }
}
