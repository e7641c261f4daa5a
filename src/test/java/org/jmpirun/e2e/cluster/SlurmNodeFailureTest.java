package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.Test;

/** It has a Slurm of its own, since it takes a node down. */
class SlurmNodeFailureTest {
  private static final String RANK =
      "echo $JMPIRUN_RESTART_COUNT $JMPIRUN_RANK $(hostname);"
          + " [ $JMPIRUN_RESTART_COUNT = 1 ] || exec sleep 600";

  @Test
  @WholeRunOnly
  void theAgentsStepOutlivesANodeAndItsRankMovesToTheSpareOne() throws IOException {
    List<Object> jmpirun =
        List.of(Project.bin("jmpirun"), "--connect-timeout", "60s", "--max-restarts", 1, "-n", 2);
    try (SlurmCluster slurm = new SlurmCluster();
        Running job =
            slurm
                .command(
                    "head", "alice", "salloc", "--no-kill", "-N3", "-n3", jmpirun, "sh", "-c", RANK)
                .start()) {
      job.until("both ranks", () -> job.out().lines().count() == 2);
      slurm.cluster().node("b").processes().forEach(ProcessHandle::destroyForcibly);
      slurm
          .command("head", "root", "scontrol", "update", "nodename=b", "state=down", "reason=test")
          .run()
          .succeeded();
      assertThat(job.await().succeeded().lines())
          .containsExactlyInAnyOrder("0 0 a", "0 1 b", "1 0 a", "1 1 c");
    }
  }
}
