package org.jmpirun.e2e.cluster;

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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Jobs under the stand-in for LSF. */
@Alone
class LsfTest {
  /** A busy test machine starts JVMs slowly. */
  private static final List<String> PATIENT = List.of("--connect-timeout", "60s");

  private final Cluster cluster = Cluster.shared();
  private final Path folder = cluster.newFolder();
  private final LsfJob job = new LsfJob(cluster, "head 1 a 1 b 2 ");

  LsfTest() throws IOException {}

  @AfterEach
  void nothingIsLeft() {
    cluster.assertNothingLeft();
  }

  @Test
  void theExampleGivesTheSameAnswerThroughOneBlaunch() throws IOException {
    Result result = job.inside(jmpirun(Example.WORDS), "one-call").run();

    Example.assertSameAnswerAsOnOneHost(result, 4);
    assertThat(job.calls()).singleElement().asString().contains("'-z', 'a b'");
  }

  @Test
  void worksWhicheverWayTheManualsAreMeant() throws IOException {
    Path prefix = Files.createSymbolicLink(folder.resolve("my prefix"), Project.HOME);
    Command command = jmpirun("--prefix", prefix, "--label", "sh", "-c", "echo $(hostname) $FOO");
    command.env("FOO", "kept").env("XDG_CACHE_HOME", folder);

    Result result =
        job.inside(
                command,
                "no-stdin",
                "no-environment",
                "no-signals",
                "shuffle",
                "kill-all",
                "slow=a")
            .run();

    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("[0] head kept", "[1] a kept", "[2] b kept", "[3] b kept");
    assertThat(folder.resolve("jmpirun")).isDirectoryNotContaining("glob:**/secret*");
  }

  @Test
  void aRankFileFixesTheOrderAndAnAffinityFileTheCpus() throws IOException {
    String where = "echo $(hostname) $(grep Cpus_allowed_list /proc/self/status | cut -f2)";
    Command command =
        jmpirun("--label", "sh", "-c", where)
            .env("LSB_DJOB_RANKFILE", write("ranks", "b\na\nb\n"))
            .env("LSB_AFFINITY_HOSTFILE", write("affinity", "b 1 0 2\na 0,1 0 2\nb 0 0 2\n"));

    assertThat(job.inside(command).run().succeeded().lines())
        .containsExactlyInAnyOrder("[0] b 1", "[1] a 0-1", "[2] b 0");
  }

  @Test
  void aCpuThatTheHostLacksIsNamed() throws IOException {
    Command command =
        jmpirun("-H", "a", "true").env("LSB_AFFINITY_HOSTFILE", write("cpus", "a 0,999\n"));
    Result result = job.inside(command).run();
    assertThat(result.code()).isIn(2, 125);
    assertThat(result.err()).contains("999").containsPattern("\\ba\\b");
  }

  @Test
  void noRankRunsOnALaunchNode() throws IOException {
    Command command =
        jmpirun("hostname")
            .env("CSM_ALLOCATION_ID", 1)
            .env("LSB_AFFINITY_HOSTFILE", write("empty", ""));
    assertThat(job.inside(command).run().succeeded().lines())
        .containsExactlyInAnyOrder("a", "b", "b");
  }

  @Test
  void aDeadHostAndAHostOutsideTheJobAreNamed() {
    job.inside(cluster.jmpirun("--connect-timeout", "1s", "-H", "head,b,c", "true"), "dead=b")
        .run()
        .refused(125, "b: no agent called back within 1 s", "c: not in the job's allocation");
  }

  @Test
  void aMissingInstallationIsNamed() {
    job.inside(jmpirun("--prefix", "/nowhere", "true"))
        .run()
        .refused(125, "a, b: blaunch ended", "/nowhere", "--prefix");
  }

  @Test
  void moreRanksThanSlotsAreRefused() {
    Result result = job.inside(jmpirun("-n", 5, "echo", "ran")).run();
    assertThat(result.code()).isIn(2, 125);
    assertThat(result.err()).contains("--oversubscribe");
    assertThat(result.out()).isEmpty();
  }

  @Test
  void theSecretIsHiddenAndAKilledHeadLeavesNothing() throws IOException {
    Command command = jmpirun("sh", "-c", "env; echo started; exec sleep 600");
    try (Running running = job.inside(command, "no-signals").start()) {
      running.until("four ranks", () -> running.out().split("started\n", -1).length == 5);
      Path environ =
          Path.of(
              "/proc/" + cluster.node("a").processes("AgentMain").getFirst().pid() + "/environ");
      String secret =
          Files.readString(environ).replaceFirst("(?s).*(^|\0)_JMPIRUN_SECRET=(\\w+).*", "$2");

      assertThat(secret).hasSize(64);
      assertThat(running.out()).doesNotContain(secret);
      assertThat(cluster.node("a").commandAs("bob", "ps", "axeww").run().succeeded().out())
          .contains("AgentMain")
          .doesNotContain(secret);

      running.signal("KILL");
      cluster.assertNothingLeft();
    }
  }

  private Command jmpirun(Object... arguments) {
    return cluster.jmpirun(PATIENT, List.of(arguments));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
