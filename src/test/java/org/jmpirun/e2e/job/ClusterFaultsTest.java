package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_4;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_5;
import static org.jmpirun.e2e.support.Yielding.yielding;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.SampledLibraries;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** Streams, signals and endings across hosts. After each, every host must be clean. */
@Alone
class ClusterFaultsTest {
  private static final List<Object> TWO_HOSTS = List.of("-n", 2, "--hosts", "a,b");
  private static final List<Object> SLEEPERS = List.of("sh", "-c", "echo $$; exec sleep 600");

  private final Cluster cluster = Cluster.shared();

  @AfterEach
  void nothingIsLeft() {
    cluster.assertNothingLeft();
  }

  @Test
  void aCrashOnAnotherHostIsNamedAsTheFirstCause() {
    yielding(cluster.jmpirun(TWO_HOSTS, OPEN_MPI_4.compile("ending"), "crash"))
        .run()
        .refused(139, "jmpirun: rank 1 on b was killed by signal 11");
  }

  @Test
  void aKilledAgentIsNamedAndItsRanksEnd() {
    try (Running running = start(cluster.jmpirunAs("alice", TWO_HOSTS, SLEEPERS))) {
      agentOn("b").destroyForcibly();
      running.await().refused(125, "jmpirun: lost host b");
    }
  }

  /** Ranks 2 and 3 are on b, so 0 and 1 are left. */
  @Test
  void underUlfmTheSurvivorsOutliveALostHost() {
    List<Object> options = List.of("-n", 4, "--hosts", "a:2,b:2", "--with-ft", "ulfm");
    Command job = cluster.jmpirun(options, OPEN_MPI_5.compile("ulfm"), "2w");
    try (Running running = yielding(job).start()) {
      running.until("rank 2", () -> running.out().contains("waiting"));
      agentOn("b").destroyForcibly();
      Result result = running.await().succeeded();
      assertThat(result.lines())
          .as(result.err())
          .containsExactly("waiting", "2 ranks, sum 1", "2 ranks, sum 1");
      assertThat(result.err()).contains("lost host b", "The others go on");
    }
  }

  @Test
  void anAgentThatIsToldToEndLetsItsRanksSaveTheirWork() {
    String rank = "trap 'sleep 1; echo saved; exit' TERM; echo up; sleep 600 & wait";
    try (Running running = start(cluster.jmpirun(TWO_HOSTS, "sh", "-c", rank))) {
      agentOn("b").destroy();
      Result result = running.await().refused(125, "jmpirun: b: ", "SIGTERM");
      assertThat(result.lines()).containsExactly("up", "up", "saved", "saved");
    }
  }

  @Test
  void aKilledHeadTakesAllRanksWithIt() {
    try (Running running = start(cluster.jmpirunAs("alice", TWO_HOSTS, SLEEPERS))) {
      running.signal("KILL");
      running.await().exited(137);
    }
  }

  @ParameterizedTest
  @SampledLibraries
  void noLibraryLeavesSharedMemoryWhenItsRanksAreKilled(MpiLibrary mpi) {
    yielding(cluster.jmpirun("-n", 2, mpi.compile("ending"), "crash")).run().exited(139);
    cluster.assertNothingLeft();
    try (Running running = start(cluster.jmpirun("-n", 2, mpi.compile("ending"), "never"))) {
      running.signal("KILL");
      running.await().exited(137);
    }
  }

  @Test
  void bothSidesOfASilentLinkEndTheirRanks() {
    Path barriers = OPEN_MPI_4.compile("ending");
    try (Running running =
            start(cluster.jmpirun("--host-timeout", "5s", TWO_HOSTS, barriers, "never"));
        var _ = cluster.node("b").cut()) {
      running.await().refused(125, "jmpirun: lost host b: it was silent");
      running.until("b's ranks to end", () -> cluster.node("b").processes("ending").isEmpty());
      // Its sshd would otherwise wait minutes for an acknowledgement.
      cluster.node("b").processes("sshd").forEach(ProcessHandle::destroy);
    }
  }

  @Test
  void aSuspendedJobOutlastsTheHostTimeout() throws InterruptedException {
    try (Running running = start(cluster.jmpirun("--host-timeout", "3s", TWO_HOSTS, SLEEPERS))) {
      List<Long> pids =
          (running.out() + running.process().pid()).lines().map(Long::valueOf).toList();
      running.signal("TSTP");
      running.until("all to stop", () -> pids.stream().allMatch(LocalJob::isStopped));
      Thread.sleep(4000);
      running.signal("CONT");
      running.until("all to go on", () -> pids.stream().noneMatch(LocalJob::isStopped));
      running.signal("TERM");
      running.await().exited(143);
    }
  }

  @Test
  @WholeRunOnly
  void suspendedRanksEndWhenTheHeadsHostFallsSilent() {
    try (Running running =
        start(cluster.jmpirun("--host-timeout", "3s", "-n", 2, "--hosts", "b:2", SLEEPERS))) {
      running.signal("TSTP");
      running.until("the head to stop", () -> LocalJob.isStopped(running.process().pid()));
      assertThat(cluster.node("b").processes("sleep 600")).hasSize(2);
      try (var _ = cluster.node("b").cut()) {
        running.until("b's ranks to end", () -> cluster.node("b").processes("sleep 600").isEmpty());
        cluster.node("b").processes("sshd").forEach(ProcessHandle::destroy);
        running.signal("CONT");
        running.await().refused(125, "jmpirun: lost host b");
      }
    }
  }

  @Test
  @WholeRunOnly
  void theTimeSpentReachingHostsCountsTowardsTheTimeLimit() throws IOException {
    Path slow = Files.writeString(cluster.newFolder().resolve("slow"), "sleep 3; exec ssh \"$@\"");
    List<String> shell = List.of("--ssh-command", "sh " + slow, "--connect-timeout", "1m");
    cluster
        .jmpirun(shell, "--timeout", "6s", "-n", 1, "--hosts", "a", "sleep", 4)
        .run()
        .refused(124, "time limit");
  }

  @Test
  void everyHostHasTheSameJobIdAndEveryJobAnother() {
    Command job = cluster.jmpirun("-n", 2, "--hosts", "head,a", "printenv", "JMPIRUN_JOB_ID");
    List<String> ids = job.run().succeeded().lines();
    assertThat(ids).containsExactly(ids.getFirst(), ids.getFirst());
    assertThat(cluster.jmpirun("-n", 1, "printenv", "JMPIRUN_JOB_ID").run().succeeded().lines())
        .doesNotContainAnyElementsOf(ids);
  }

  @Test
  void manyMegabytesPassThroughARemoteRank() {
    String script =
        "head -c $1 /dev/urandom >in; cat in | \"$0\" -n 2 --hosts a,b cat >out"
            + " && cmp in out && rm in out";
    cluster
        .head()
        .command("sh", "-c", script, Project.bin("jmpirun"), Sample.WHOLE ? "100MB" : "20MB")
        .in(cluster.newFolder())
        .run()
        .succeeded();
  }

  @Test
  void sigtermGetsPastAFloodOfOutputThatNobodyReads() {
    Path folder = cluster.newFolder();
    String script =
        "mkfifo pipe; exec 4<>pipe; exec \"$0\" -n 2 --hosts a,b sh -c"
            + " 'trap \": >told$JMPIRUN_RANK\" TERM; yes | head -c 1000000; : >up$JMPIRUN_RANK; yes' >pipe";
    try (Running running =
        cluster.head().command("sh", "-c", script, Project.bin("jmpirun")).in(folder).start()) {
      running.until("both ranks", () -> folder.toFile().list().length == 3);
      running.signal("TERM");
      running.await().exited(143);
      assertThat(folder.toFile().list()).contains("told0", "told1");
    }
  }

  @Test
  void theStackLimitIsForwarded() {
    String script = "ulimit -s 23456; exec \"$0\" -n 2 --hosts head,a sh -c 'ulimit -s'";
    Result result =
        cluster.head().commandAs("alice", "sh", "-c", script, Project.bin("jmpirun")).run();
    assertThat(result.succeeded().lines()).containsExactly("23456", "23456");
  }

  @Test
  void stacksAreGroupedAcrossHosts() {
    Command job =
        cluster.jmpirunAs("alice", "-n", 3, "--hosts", "a,b,c", Project.program(Deadlock.class));
    try (Running running = yielding(job).start()) {
      running.until("the ranks", () -> running.out().lines().count() == 3);
      running.until(
          "the stacks",
          () -> {
            running.signal("QUIT");
            return running
                .err()
                .contains("  ranks 0-1 on a, b, thread \"main\":\n    mpi.Comm.allReduce(");
          });
      cluster.node("c").processes("Deadlock").forEach(ProcessHandle::destroyForcibly);
      running.await().refused(137, "rank 2 on c");
    }
  }

  private ProcessHandle agentOn(String host) {
    return cluster.node(host).processes("AgentMain").getFirst();
  }

  private static Running start(Command twoRanks) {
    Running running = yielding(twoRanks).start();
    running.until(
        "both ranks", () -> running.out().lines().count() == 2 || !running.process().isAlive());
    return running;
  }
}
