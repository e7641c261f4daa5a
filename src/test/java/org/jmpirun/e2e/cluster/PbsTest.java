package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Jobs under the stand-in for PBS, {@code resources/pbs/task-manager}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PbsTest {
  private static final String WHERE =
      "echo $(hostname) node=$PBS_NODENUM gpus=$CUDA_VISIBLE_DEVICES $KEPT";

  private final Cluster cluster = Cluster.start("head", "a", "b");

  @AfterEach
  void nothingIsLeft() {
    cluster.assertNothingLeft();
  }

  @AfterAll
  void stopCluster() throws IOException {
    cluster.close();
  }

  @Test
  void openPbsIsFoundByItsConfigurationAndEachHostKeepsItsOwnVariables() throws IOException {
    Path bin = install("pbs_tmrsh");
    Path configuration =
        Files.writeString(bin.resolve("pbs.conf"), "PBS_SERVER=x\nPBS_EXEC=" + bin.getParent());

    Command job = job(bin, "sh", "-c", WHERE).env("PBS_CONF_FILE", configuration);

    assertThat(job.run().succeeded().lines())
        .containsExactlyInAnyOrder(
            "head node=0 gpus=3 yes",
            "a node=1 gpus= yes",
            "a node=1 gpus= yes",
            "b node=2 gpus= yes");
  }

  @Test
  @WholeRunOnly
  void theExampleGivesTheSameAnswerUnderTorque() throws IOException {
    Path bin = install("pbsdsh");
    var result =
        job(bin, "--debug", 10, Example.WORDS).env("PATH", bin + ":" + System.getenv("PATH")).run();

    Example.assertSameAnswerAsOnOneHost(result, 4);
    assertThat(result.out()).contains("bootstrap: pbs (" + bin + "/pbsdsh)");
  }

  /** Job scripts for Intel MPI name the program in this way. Host b starts once we have looked. */
  @Test
  void theSecretIsInNoProcessListAndAKilledHeadLeavesNothing() throws IOException {
    Path bin = install("task-manager/pbs_tmrsh");
    Path held = Files.createFile(bin.resolve("held"));
    Path slow = bin.resolve("pbs_tmrsh");
    Files.writeString(
        slow,
        "#!/bin/sh\nwhile [ $1 = b -a -e %s ]; do sleep 0.05; done\nexec %s \"$@\"\n"
            .formatted(held, bin.resolve("task-manager/pbs_tmrsh")));
    assertThat(slow.toFile().setExecutable(true)).isTrue();
    Command job =
        job(bin, "sh", "-c", "env; echo started; exec sleep 600")
            .env("XDG_CACHE_HOME", bin)
            .env("I_MPI_HYDRA_BOOTSTRAP", "rsh")
            .env("I_MPI_HYDRA_BOOTSTRAP_EXEC", slow);

    try (Running running = job.start()) {
      running.until("the secret", () -> secretIn(bin).length() == 64);
      String secret = secretIn(bin);
      assertThat(cluster.head().commandAs("bob", "ps", "axeww").run().succeeded().out())
          .contains(slow.toString())
          .doesNotContain(secret);
      assertThat(
              cluster
                  .head()
                  .commandAs("bob", "sh", "-c", "cat $0/jmpirun/secret*", bin)
                  .run()
                  .err())
          .contains("Permission denied");
      Files.delete(held);
      running.until("four ranks", () -> running.out().split("started\n", -1).length == 5);

      assertThat(running.out()).doesNotContain(secret);
      assertThat(secretIn(bin)).isEmpty();
      running.signal("KILL");
      running.await().exited(137);
    }
  }

  @Test
  @WholeRunOnly
  void aTaskThatCannotStartIsNamedAtOnce() throws IOException {
    Path bin = install("pbs_tmrsh");
    job(bin, "--prefix", "/nowhere", "true")
        .env("PBS_EXEC", bin.getParent())
        .run()
        .refused(125, "a, b: pbs_tmrsh ended with code 127", "job's error file", "/nowhere");
  }

  @Test
  @WholeRunOnly
  void hostsWithoutJmpirunRunTheHeadsCopy() throws IOException {
    Path bin = install("pbs_tmrsh");
    Command hostname =
        cluster.head().command(PrivateInstallation.on(cluster.head(), "own").jmpirun(), "hostname");

    assertThat(inJob(bin, hostname).env("PBS_EXEC", bin.getParent()).run().succeeded().lines())
        .containsExactlyInAnyOrder("head", "a", "a", "b");
  }

  /** Returns a new bin folder that has the stand-in under this path. */
  private Path install(String program) throws IOException {
    Path bin = cluster.newFolder().resolve("bin");
    Path link = bin.resolve(program);
    Files.createDirectories(link.resolveSibling(""));
    Files.createSymbolicLink(link, Project.resource("pbs/task-manager"));
    Files.createSymbolicLink(link.resolveSibling("cluster"), cluster.folder());
    return bin;
  }

  private Command job(Path bin, Object... arguments) throws IOException {
    return inJob(bin, cluster.jmpirun("--connect-timeout", "60s", List.of(arguments)));
  }

  private static Command inJob(Path bin, Command command) throws IOException {
    return command
        .env("PBS_NODEFILE", Files.writeString(bin.resolve("nodes"), "head\na\na\nb\n"))
        .env("PBS_ENVIRONMENT", "PBS_BATCH")
        .env("PBS_JOBID", "17.server")
        .env("PBS_NODENUM", 0)
        .env("CUDA_VISIBLE_DEVICES", 3)
        .env("KEPT", "yes");
  }

  private static String secretIn(Path cache) {
    return Command.of("sh", "-c", "cat $0/jmpirun/secret*", cache).run().out();
  }
}
