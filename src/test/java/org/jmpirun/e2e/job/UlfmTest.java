package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.MpiLibrary.MPICH_4;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_4;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_5;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --with-ft ulfm} on one host. ClusterFaultsTest has a lost host. */
class UlfmTest {
  private final LocalJob job;

  UlfmTest(@TempDir Path temporary) {
    job = new LocalJob(temporary);
  }

  @Test
  @WholeRunOnly
  void survivorsInCEndAsUnderOpenMpisOwnLauncher() {
    List<Object> program = List.of(OPEN_MPI_5.compile("ulfm"), "1", "4");
    List<String> peerOptions =
        List.of("--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,sm", "-n", "5");
    Result peer =
        Command.of(
                OPEN_MPI_5.launcher(),
                peerOptions,
                "--with-ft",
                "ulfm",
                Yielding.options(OPEN_MPI_5),
                program)
            .within(Duration.ofSeconds(40))
            .run();
    Result ours = tolerant(5, program).run().exited(peer.code());
    assertThat(ours.lines()).hasSize(3).containsOnly("3 ranks, sum 5").isEqualTo(peer.lines());
    assertThat(ours.err()).contains("rank 1 on ", "SIGKILL", "rank 4 on ", "The others go on");
    assertThat(job.leftovers()).isEmpty();
  }

  /** That is what a write to a dead peer's socket raises. */
  @Test
  void aSurvivorIsNotKilledBySigpipe() {
    List<String> rank = List.of("sh", "-c", "kill -s PIPE $$; echo alive");
    assertThat(tolerant(1, rank).run().lines()).containsExactly("alive");
    job.jmpirun("-n", 1, rank).run().exited(141);
  }

  /** The sum of the first 20 squares is 20 * 21 * 41 / 6. */
  @Test
  void survivorsInJavaShrinkAndAPoolGivesADeadWorkersTaskToAnother() {
    assertThat(tolerant(4, Project.program(Survivors.class)).run().succeeded().lines())
        .containsExactly(
            "agreed -16, revoked true, sum 5", "1 failed: 1", "squares 2870, workers 1");
    assertThat(job.leftovers()).isEmpty();
  }

  @Test
  @WholeRunOnly
  void aPoolWithNoWorkerLeftRunsItsTasksItself() {
    assertThat(
            tolerant(4, List.of(Project.program(Survivors.class), "all")).run().succeeded().out())
        .contains("squares 2870");
  }

  @Test
  void anotherLibraryIsRefused() {
    for (MpiLibrary library : Sample.of(List.of(OPEN_MPI_4, MPICH_4), 1)) {
      job.jmpirun("--with-ft", "ulfm", "--mpi", library.home(), Project.APP_JAR)
          .run()
          .refused(125, "--with-ft ulfm needs Open MPI 5", "--max-restarts");
    }
  }

  private Command tolerant(int ranks, Object program) {
    return job.jmpirun(
        List.of("-n", ranks, "--with-ft", "ulfm", "--mpi", OPEN_MPI_5.home()),
        Yielding.options(OPEN_MPI_5),
        program);
  }
}
