package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Hosts that have no jmpirun: the head's is in a folder of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SentAgentTest {
  private static final String JAVA_HOME = System.getProperty("java.home");

  private final Cluster cluster = Cluster.start("head", "a", "b");

  @AfterAll
  void stopCluster() throws IOException {
    cluster.close();
  }

  @Test
  void theAgentIsSentOnce() {
    PrivateInstallation installed = PrivateInstallation.on(cluster.head(), "my jmpirun");

    Result first = jmpirun(installed, "-H", "a,b", Example.WORDS);
    Example.assertSameAnswerAsOnOneHost(first, 2);
    assertThat(first.out()).contains("agent sent to ");
    assertThat(cacheOf("root").toFile().list()).as("the copies in the shared home").hasSize(1);

    long before = cluster.node("a").bytesReceived();
    assertThat(jmpirun(installed, "-H", "a", "true").out()).doesNotContain("agent sent");
    assertThat(cluster.node("a").bytesReceived() - before).isLessThan(200_000);
  }

  /** Carol's login shell is tcsh. */
  @Test
  @WholeRunOnly
  void aDamagedOrOutdatedCopyIsReplaced() throws IOException {
    PrivateInstallation installed = PrivateInstallation.on(cluster.head(), "changing");
    jmpirun(installed, "-H", "carol@a", "true");

    String zeroABlock =
        "dd if=/dev/zero count=1 seek=9 conv=notrunc of=$(echo $0/*/lib/jmpirun-base.jar)";
    Command.of("sh", "-c", zeroABlock, cacheOf("carol")).run().succeeded();
    assertThat(jmpirun(installed, "-H", "carol@a", "true").out()).contains("agent sent to a");

    Files.writeString(cluster.head().file(installed.home() + "/etc/new file"), "");
    assertThat(jmpirun(installed, "-H", "carol@a", "true").out()).contains("agent sent to a");
    assertThat(cacheOf("carol").toFile().list()).hasSize(2);
  }

  @Test
  @WholeRunOnly
  void underASchedulerTheCopyGoesThroughTheSharedCache() throws IOException {
    PrivateInstallation installed = PrivateInstallation.on(cluster.head(), "under-lsf");
    PrivateInstallation.on(cluster.node("a"), "under-lsf");
    LsfJob job = new LsfJob(cluster, "head 1 a 1 b 1");
    Command hostname = job.inside(cluster.head().command(installed.jmpirun(), "hostname"));

    Path shared = Files.setAttribute(cluster.newFolder(), "unix:mode", 01777);
    Result result = hostname.env("XDG_CACHE_HOME", shared).run();

    assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("head", "a", "b");
    assertThat(result.err()).isEmpty();
    assertThat(job.calls()).hasSize(2).last().asString().contains("'-z', 'b'");
    hostname
        .env("XDG_CACHE_HOME", "/run/unshared")
        .run()
        .refused(125, "b: jmpirun is not installed in /run/under-lsf", "XDG_CACHE_HOME");
  }

  @Test
  @WholeRunOnly
  void aHostWithNoJavaAndNoWritableHomeGetsThePackagesRuntime() throws IOException {
    PrivateInstallation installed = PrivateInstallation.on(cluster.head(), "packaged");
    String linkLeastRuntime =
        "mkdir -p $1/bin $1/lib && cd $0 && ln -s $0/conf $0/release $1 && ln -s $0/bin/java $1/bin"
            + " && ln -s $0/lib/*.so $0/lib/*.cfg $0/lib/*.dat $0/lib/modules $0/lib/jspawnhelper"
            + " $1/lib && mkdir $1/lib/server && ln -s $0/lib/server/libjvm.so $1/lib/server";
    cluster
        .head()
        .command("sh", "-c", linkLeastRuntime, JAVA_HOME, installed.home() + "/runtime")
        .run()
        .succeeded();
    Files.writeString(cluster.home("bob").resolve(".cache"), "no folder");
    Node b = cluster.node("b");

    try (var _ = b.hide(JAVA_HOME);
        var _ = b.hide("/usr/lib/jvm")) {
      Result result =
          jmpirun(
              installed,
              "--bootstrap",
              "openssh",
              "-H",
              "bob@b",
              "sh",
              "-c",
              "readlink /proc/$PPID/exe");

      assertThat(result.lines().getLast()).matches("/tmp/jmpirun.sent.\\d+/runtime-\\w+/bin/java");
    }
  }

  private Path cacheOf(String user) {
    return cluster.home(user).resolve(".cache/jmpirun/sent");
  }

  private Result jmpirun(PrivateInstallation installed, Object... arguments) {
    return cluster
        .head()
        .command(installed.jmpirun(), "--debug", 10, List.of(arguments))
        .run()
        .succeeded();
  }
}
