package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hosts that can't take part are all named, with cause and cure, before any rank starts. */
@Alone
class UnusableHostsTest {
  private final Cluster cluster = Cluster.shared();
  private final Path folder = cluster.newFolder();

  @AfterEach
  void nothingIsLeft() {
    cluster.assertNothingLeft();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ssh", "openssh"})
  void everyFaultIsReportedAtOnceAndAlikeHostsAreGrouped(String bootstrap) throws IOException {
    Path config = Files.writeString(folder.resolve("config"), "Host shut\n HostName a\n Port 9\n");
    List<Object> options =
        List.of("--bootstrap", bootstrap, "--ssh-config", config, "--prefix", Project.HOME);
    String hosts = "head,typo1,nobody@a,b,c,shut,typo2";
    try (var _ = cluster.node("b").cut();
        var _ = cluster.node("c").hide(Project.HOME.resolve("libexec"))) {
      Result result =
          cluster.jmpirun(options, "--connect-timeout", "4s", "-H", hosts, "echo", "ran").run();

      result.refused(
          125,
          "typo1, typo2: the host name is unknown",
          "a: SSH authentication failed",
          "b: unreachable",
          "c: jmpirun is not installed in " + Project.HOME,
          "--prefix",
          "shut: SSH connection refused");
      assertThat(result.out()).isEmpty();
    }
  }

  @Test
  void aHostWithAnOldJavaIsToldWhatWasTried() throws IOException {
    Path java = Files.writeString(folder.resolve("java"), "#!/bin/sh\necho 'version \"17.0.2\"'\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    String javaHome = System.getProperty("java.home");
    Node a = cluster.node("a");
    try (var _ = a.hide(javaHome);
        var _ = a.hide("/usr/lib/jvm");
        var _ = a.replace("/usr/local/bin", folder)) {
      cluster
          .jmpirun("-H", "a", "true")
          .run()
          .refused(
              125,
              "a: found no Java 25",
              javaHome,
              "/usr/local/bin/java is version 17.0.2",
              "--java");
    }
  }

  @Test
  void anotherVersionOfJmpirunIsCaught() throws IOException {
    Command.of("cp", "-r", Project.HOME.resolve("libexec"), Project.HOME.resolve("etc"), folder)
        .run()
        .succeeded();
    Path lib = Files.createDirectory(folder.resolve("lib"));
    Command.of("sh", "-c", "cp \"$0\"/lib/*.jar \"$1\"", Project.HOME, lib).run().succeeded();
    try (FileSystem jar = FileSystems.newFileSystem(lib.resolve("jmpirun-base.jar"))) {
      Path manifest = jar.getPath("META-INF/MANIFEST.MF");
      Files.writeString(
          manifest,
          Files.readString(manifest).replaceFirst("(Implementation-Version: ).*", "$10.0.7"));
    }

    cluster.jmpirun("--prefix", folder, "-H", "head,a", "true").run().refused(125, "a: ", "0.0.7");
  }

  @Test
  void anotherVersionOfMpiIsCaught() throws IOException {
    Path usual = installationOf(MpiLibrary.OPEN_MPI_4);
    try (var _ = cluster.node("b").replace(usual, installationOf(MpiLibrary.OPEN_MPI_5))) {
      Result result = cluster.jmpirun("--mpi", usual, "-H", "a,b", Example.WORDS).run();

      result.refused(125, "a: Open MPI 4", "b: Open MPI 5");
      assertThat(result.out()).isEmpty();
    }
  }

  @Test
  void aLoginThatEndsEarlyIsQuoted() throws IOException {
    Path profile = cluster.home("bob").resolve(".bashrc");
    Files.writeString(profile, "echo 'You have no job on this node'; exit 3");

    Result result = cluster.jmpirunAs("bob", "-H", "a,b", "true").run();
    Files.delete(profile);

    result.refused(125, "a, b: ", "code 3", "You have no job on this node");
  }

  @Test
  @WholeRunOnly
  void aLoginThatHangsIsGivenUp() throws IOException {
    Path profile = cluster.home("bob").resolve(".bashrc");
    Files.writeString(profile, "echo 'Which project?'; cat >/dev/null; exit");

    Result result = cluster.jmpirunAs("bob", "--connect-timeout", "2s", "-H", "a", "true").run();
    Files.delete(profile);

    result.refused(125, "a: no agent started within 10 s", "Which project?");
  }

  @Test
  void tooFewSlotsAreReportedWithTheHostsThatFail() throws IOException {
    Path granted = Files.writeString(folder.resolve("nodes"), "head\nhead\ntypo\n");
    Function<List<Object>, String> refusal =
        options ->
            cluster
                .jmpirun(options, "true")
                .env("PBS_NODEFILE", granted)
                .run()
                .refused(125, "typo: the host name is unknown")
                .err();

    assertThat(refusal.apply(List.of("-n", 4))).contains("4 ranks on 3 slots", "--oversubscribe");
    assertThat(refusal.apply(List.of("--ppn", 3))).contains("6 ranks on 3 slots");
    assertThat(refusal.apply(List.of("-n", 3))).doesNotContain("slots");
    assertThat(refusal.apply(List.of("-n", 4, "--oversubscribe"))).doesNotContain("slots");
  }

  @Test
  void aTerminalShowsWhichHostsAreAwaited() {
    String line = "'" + Project.bin("jmpirun") + "' --connect-timeout 100s -H a,b hostname";
    Node.Change cut = cluster.node("b").cut();
    try (Running job = cluster.head().command("script", "-qec", line, "/dev/null").start()) {
      try (cut) {
        job.until(
            "progress", () -> job.out().contains("1 of 2 hosts have answered; waiting for b"));
      }
      assertThat(job.await().succeeded().out()).matches("(?s).*\r\033\\[K[ab]\r\n[ab]\r\n");
    }
  }

  private Path installationOf(MpiLibrary library) throws IOException {
    Path lib = Files.createDirectories(folder.resolve(library.name()).resolve("lib"));
    Files.createSymbolicLink(lib.resolve("libmpi.so.40"), library.sharedObject().toRealPath());
    return folder.resolve(library.name());
  }
}
