package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.cluster.Node;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code --max-restarts} when a host is lost. */
@Alone
class LostHostRestartsTest {
  private static final String WAIT_THEN =
      "echo $JMPIRUN_RESTART_COUNT $JMPIRUN_RANK $(hostname);"
          + " [ $JMPIRUN_RESTART_COUNT = 0 ] && exec sleep 600; ";

  private final Cluster cluster = Cluster.shared();

  @AfterEach
  void nothingIsLeft() {
    cluster.assertNothingLeft();
  }

  /** The spare host never saw the first attempt, and yet its rank joins the others' world. */
  @Test
  void aKilledAgentsRankMovesToTheSpareHostAndTheOtherStays() {
    Path program = MpiLibrary.OPEN_MPI_4.compile("restarted");
    try (Running running =
        start(
            "a:1,b:1,c:1",
            WAIT_THEN + "JMPIRUN_RESTART_COUNT=9 exec " + program,
            "--host-timeout",
            "30s")) {
      agentOn("a").destroyForcibly();
      Result result = running.await().succeeded();
      assertThat(result.lines())
          .containsExactlyInAnyOrder("0 0 a", "0 1 b", "1 0 c", "1 1 b", "attempt 9: sum 3");
      assertThat(result.err()).contains("lost host a", "restart 1 of 2. The ranks of a move to c");
    }
  }

  @Test
  @WholeRunOnly
  void theRanksOfAHostThatIsCutOffHaveEndedBeforeTheirReplacementsStart() {
    try (Running running = start("a:1,b:1,c:1", lockingRank(), "--host-timeout", "8s");
        Node.Change _ = cluster.node("b").cut()) {
      assertThat(running.await().succeeded().lines())
          .containsExactlyInAnyOrder("0 0 a", "0 1 b", "1 0 a", "1 1 c");
    }
  }

  @Test
  @WholeRunOnly
  void soHaveThoseOfAnAgentThatIsStopped() {
    try (Running running = start("a:1,b:1,c:1", lockingRank(), "--host-timeout", "8s")) {
      Command.of("sh", "-c", "kill -s STOP $0", agentOn("b").pid()).run().succeeded();
      assertThat(running.await().succeeded().lines())
          .containsExactlyInAnyOrder("0 0 a", "0 1 b", "1 0 a", "1 1 c");
    }
  }

  @Test
  @WholeRunOnly
  void withoutAFreeSlotTheJobEndsAndSaysHowManyItLacks() {
    try (Running running = start("a:1,b:1", WAIT_THEN)) {
      agentOn("b").destroy();
      running.await().refused(125, "SIGTERM", "no restart: the job lacks 1 slot");
    }
  }

  /** Each rank holds a lock for as long as it lives, which its replacement must find free. */
  private String lockingRank() {
    return "exec 9>%s/$JMPIRUN_RANK; flock -n 9 || echo twice; %s true"
        .formatted(cluster.newFolder(), WAIT_THEN);
  }

  private Running start(String hosts, String script, Object... options) {
    Running running =
        cluster
            .jmpirun(
                "-n",
                2,
                "--hosts",
                hosts,
                "--max-restarts",
                2,
                List.of(options),
                "sh",
                "-c",
                script)
            .env("OMPI_MCA_mpi_yield_when_idle", 1)
            .start();
    running.until("both ranks", () -> running.out().lines().count() == 2);
    return running;
  }

  private ProcessHandle agentOn(String host) {
    return cluster.node(host).processes("AgentMain").getFirst();
  }
}
