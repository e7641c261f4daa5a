package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Hosts that have no jmpirun: the head's is in its own /tmp, which they don't see. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SentAgentTest {
  private static final String JAVA_HOME = System.getProperty("java.home");

  private final Cluster cluster = Cluster.start("head", "a", "b");

  @AfterAll
  void stopCluster() throws IOException {
    cluster.close();
  }

  @Test
  void theAgentIsSentOnceAndAgainWhenItsCopyIsDamagedOrItChanges() throws IOException {
    String home = install("my jmpirun");
    Path cache = cluster.home("root").resolve(".cache/jmpirun/sent");

    Result first = jmpirun(home, "-H", "a,b", Example.WORDS);
    Example.assertSameAnswerAsOnOneHost(first, 2);
    assertThat(first.out()).contains("agent sent to ");
    assertThat(cache.toFile().list()).as("the one copy in the home that both share").hasSize(1);

    long before = cluster.node("a").bytesReceived();
    assertThat(jmpirun(home, "-H", "a", "true").out()).doesNotContain("agent sent");
    assertThat(cluster.node("a").bytesReceived() - before).isLessThan(200_000);

    Command.of("sh", "-c", "rm \"$0\"/*/lib/jmpirun-base.jar", cache).run().succeeded();
    assertThat(jmpirun(home, "-H", "a", "true").out()).contains("agent sent to a");

    Files.writeString(cluster.head().file(home + "/etc/new file"), "");
    assertThat(jmpirun(home, "-H", "a", "true").out()).contains("agent sent to a");
    assertThat(cache.toFile().list()).hasSize(2);
  }

  @Test
  @WholeRunOnly
  void aHostWithNoJavaAndNoWritableHomeGetsThePackagesRuntime() throws IOException {
    String home = install("packaged");
    String linkLeastRuntime =
        "mkdir -p $1/bin $1/lib && cd $0 && ln -s $0/conf $0/release $1 && ln -s $0/bin/java $1/bin"
            + " && ln -s $0/lib/*.so $0/lib/*.cfg $0/lib/*.dat $0/lib/modules $0/lib/jspawnhelper"
            + " $1/lib && mkdir $1/lib/server && ln -s $0/lib/server/libjvm.so $1/lib/server";
    cluster
        .head()
        .command("sh", "-c", linkLeastRuntime, JAVA_HOME, home + "/runtime")
        .run()
        .succeeded();
    Files.writeString(cluster.home("bob").resolve(".cache"), "no folder");
    Node b = cluster.node("b");

    try (var _ = b.hide(JAVA_HOME);
        var _ = b.hide("/usr/lib/jvm")) {
      Result result =
          jmpirun(
              home,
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

  /** Copies the checkout's commands to the head alone. */
  private String install(String name) {
    String home = "/tmp/" + name;
    String copy = "mkdir -p \"$0/lib\" && cp -r bin etc libexec \"$0\" && cp lib/*.jar \"$0/lib\"";
    cluster.head().command("sh", "-c", copy, home).in(Project.HOME).run().succeeded();
    return home;
  }

  private Result jmpirun(String home, Object... arguments) {
    return cluster
        .head()
        .command(home + "/bin/jmpirun", "--debug", 10, List.of(arguments))
        .env("JMPIRUN_AOT", "off")
        .run()
        .succeeded();
  }
}
