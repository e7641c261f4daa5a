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
import org.jmpirun.e2e.support.SavedHost;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that run on other hosts over SSH. */
@Alone
class SshJobTest {
  private final Cluster cluster = Cluster.shared();
  private final Path folder = cluster.newFolder();

  @AfterEach
  void nothingIsLeft() {
    cluster.assertNothingLeft();
  }

  @Test
  @WholeRunOnly
  void theTimeLimitEndsAJobWhoseTrafficReportIsBlocked() {
    String rank = "dd if=/dev/zero of=$0 bs=1 oflag=nonblock 2>/dev/null; sleep 60";
    String script =
        "mkfifo $1; exec 4<>$1; exec $0 --hosts head:1,a:1 --debug 2 --timeout 5s sh -c \"sleep 1; $2\" $1 >$1";
    cluster
        .head()
        .command("bash", "-c", script, Project.bin("jmpirun"), folder.resolve("pipe"), rank)
        .run()
        .refused(124, "reached its time limit");
  }

  @Test
  void anOrdinaryUserGetsTheSameAnswerOnThreeKindsOfCpu() throws IOException {
    Path skylake = SavedHost.skylake(folder.resolve("skx")).root().resolve("proc/cpuinfo");
    Path iceLake = SavedHost.iceLake(folder.resolve("icx")).root().resolve("proc/cpuinfo");
    String cascadeLake =
        Files.readString(skylake)
            .replace("stepping\t: 4", "stepping\t: 7")
            .replace("avx512vl", "avx512vl avx512_vnni");
    try (var _ = cluster.node("a").replace("/proc/cpuinfo", iceLake);
        var _ = cluster.node("b").replace("/proc/cpuinfo", write("clx", cascadeLake));
        var _ = cluster.node("c").replace("/proc/cpuinfo", skylake)) {
      Result result = cluster.jmpirunAs("alice", "-H", "a,b,c", "--debug", 1, Example.WORDS).run();

      Example.assertSameAnswerAsOnOneHost(result, 3);
      assertThat(result.out()).contains("Platform: skx", "a: icx", "b: clx", "c: skx");
    }
  }

  @Test
  void aJarThatOnlyTheHeadSeesIsSent() throws IOException {
    Path jar = Files.copy(Project.APP_JAR, cluster.head().file("/tmp/own app.jar"));
    List<Object> words =
        Example.WORDS.stream()
            .map(w -> w.equals(Project.APP_JAR) ? "/tmp/own app.jar" : w)
            .toList();

    Result result = cluster.jmpirun("-H", "head,a", words).run();
    Files.delete(jar);

    Example.assertSameAnswerAsOnOneHost(result, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ssh", "openssh"})
  void bytesArriveUnchangedUnderEveryLoginShell(String bootstrap) throws IOException {
    Path prefix = Files.createSymbolicLink(folder.resolve("it's $a \"prefix\"!"), Project.HOME);
    String script =
        """
        word=$(printf 'x "y" $z\\n\\\\!*\\377'"'")
        FOO=$word exec "$@" sh -c 'echo $(id -un) $(printf %s "$FOO|$0" | od -An -tx1)' "$word"
        """;
    List<Object> options =
        List.of("--bootstrap", bootstrap, "--prefix", prefix, "-H", "head,bob@a,carol@b,fred@c");

    Result result =
        cluster.head().command("sh", "-c", script, "sh", Project.bin("jmpirun"), options).run();

    String word = "78 20 22 79 22 20 24 7a 0a 5c 21 2a ff 27";
    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrderElementsOf(
            List.of("root", "bob", "carol", "fred").stream()
                .map(user -> user + " " + word + " 7c " + word)
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"ssh", "openssh"})
  void aBannerStaysOutOfTheJobsOutput(String bootstrap) throws IOException {
    Path profile = cluster.home("bob").resolve(".bashrc");
    Files.writeString(profile, "echo Welcome; echo Quota >&2; printf 'no line end\\0'");

    Result result = cluster.jmpirunAs("bob", "--bootstrap", bootstrap, "-H", "a", "hostname").run();
    Files.delete(profile);

    assertThat(result.succeeded().out()).isEqualTo("a\n");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void aHostFilesRepeatsShareOneAgentAndItsLastLineCounts() throws IOException {
    Path hosts = write("hosts", "\uFEFFa\r\nalice@b slots=1\r\na\r\nc");

    Result result =
        cluster
            .jmpirun("-f", hosts, "-n", 4, "--ppn", 1, "sh", "-c", "echo $(hostname) $PPID")
            .run();

    assertThat(result.succeeded().lines()).hasSize(4);
    assertThat(result.lines().stream().distinct().map(line -> line.substring(0, 1)))
        .containsExactlyInAnyOrder("a", "b", "c");
  }

  /** In every run, TwoHostWorldTest has an MPI job on such hosts. */
  @Test
  @WholeRunOnly
  void namesThatDifferAfterADotAreDifferentHosts() throws IOException {
    try (Cluster own = Cluster.start("w.1.test", "w.2.test")) {
      Path hosts = own.newFolder().resolve("hosts");
      Files.writeString(hosts, "w.1.test slots=2\nw.2.test slots=2\n");

      assertThat(own.jmpirun("-f", hosts, "-n", 4, "hostname").run().succeeded().lines())
          .containsExactlyInAnyOrder("w.1.test", "w.1.test", "w.2.test", "w.2.test");
    }
  }

  @Test
  void pbsHostsAreReachedOverSshWhereItsProgramsAreMissing() throws IOException {
    Command job = cluster.jmpirun("hostname").env("PBS_NODEFILE", write("nodes", "a\na\nb\n"));
    assertThat(job.run().succeeded().lines()).containsExactlyInAnyOrder("a", "a", "b");
  }

  @Test
  void theHeadsJavaIsFoundWhereNoPathLeadsToIt() throws IOException {
    Path unusual = Files.createDirectory(folder.resolve("java"));
    Path javaHome = Path.of(System.getProperty("java.home"));
    try (var _ = cluster.head().replace(unusual, javaHome);
        var _ = cluster.node("a").replace(unusual, javaHome);
        var _ = cluster.node("a").hide(javaHome)) {
      Command job = cluster.jmpirun("-H", "a", "sh", "-c", "readlink /proc/$PPID/exe");

      assertThat(job.env("JAVA_HOME", unusual).run().succeeded().lines())
          .containsExactly(unusual + "/bin/java");
    }
  }

  @Test
  void aRemoteShellFromAJobScriptGetsItsArguments() throws IOException {
    Path log = folder.resolve("log");
    Path shell = write("my-rsh", "#!/bin/sh\necho \"$@\" >" + log + "\nexec ssh \"$@\"\n");
    assertThat(shell.toFile().setExecutable(true)).isTrue();
    List<Object> agent = List.of("--mca", "plm_rsh_agent", "absent : " + shell + " -x");

    Result result =
        cluster.jmpirun(agent, "--mca", "plm_rsh_args", "-p 22", "-H", "b", "hostname").run();

    assertThat(result.succeeded().lines()).containsExactly("b");
    assertThat(log).hasContent("-x -p 22 b /bin/sh");
  }

  @Test
  @WholeRunOnly
  void hydrasOtherBootstrapsStopOnlyAJobThatNeedsThem() {
    Command alone = cluster.jmpirun("-n", 1, "hostname").env("I_MPI_HYDRA_BOOTSTRAP", "ll");
    assertThat(alone.run().succeeded().lines()).containsExactly("head");
    assertThat(alone.env("I_MPI_HYDRA_BOOTSTRAP", "rsh").run().succeeded().lines())
        .containsExactly("head");
    Command onB = cluster.jmpirun("-H", "b", "hostname");
    assertThat(onB.env("I_MPI_HYDRA_BOOTSTRAP", "pdsh").run().succeeded().lines())
        .containsExactly("b");
    onB.env("I_MPI_HYDRA_BOOTSTRAP", "ll").run().refused(2, "no bootstrap \"ll\"");
  }

  @Test
  void theLocalBootstrapRunsEveryHostHere() {
    Result result = cluster.jmpirun("--bootstrap", "local", "-H", "x,y", "hostname").run();
    assertThat(result.succeeded().lines()).containsExactly("head", "head");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
