package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A healthy job comes through what passes, and loses no output. */
class BlipsTest {
  private static final Duration BLIP = Duration.ofSeconds(45);

  /** Prints numbered lines until the file "end" appears, and then how many there were. */
  private static final List<String> COUNTERS =
      List.of(
          "-n",
          "2",
          "--label",
          "--connect-timeout",
          "1m",
          "sh",
          "-c",
          "n=0; until [ -e end ]; do echo $((n += 1)); sleep 0.5; done; echo of $n");

  @Test
  void aSilentHostAndItsReturnAreAnnounced(@TempDir Path folder) throws IOException {
    Command command =
        Command.jmpirun(
            "--bootstrap", "local", "--hosts", "b:2", "--host-timeout", "14s", COUNTERS);
    try (Running job = command.in(folder).start()) {
      awaitNewLines(job);
      long agent = descendant(job, "AgentMain");
      signal("STOP", agent);
      job.until("the notice", () -> !job.err().isEmpty());
      signal("CONT", agent);
      Files.createFile(folder.resolve("end"));

      assertThat(assertEveryLineCameOnce(job).err())
          .isEqualTo(
              """
              jmpirun: b has been silent for 7 s. jmpirun waits up to 14 s in all (--host-timeout).
              jmpirun: b is back.
              """);
    }
  }

  @Test
  void anAgentThatStaysStoppedIsEndedWithItsRanks(@TempDir Path folder) {
    Command command =
        Command.jmpirun("--bootstrap", "local", "--hosts", "b:2", "--host-timeout", "4s", COUNTERS);
    try (Running job = command.in(folder).start()) {
      awaitNewLines(job);
      List<ProcessHandle> processes = job.process().descendants().toList();
      // The head would otherwise kill the agent, which on another host it can't.
      signal("STOP", job.process().pid());
      signal("STOP", descendant(job, "AgentMain"));
      job.until(
          "the host's processes to end",
          () -> processes.stream().allMatch(process -> process.info().command().isEmpty()));
      signal("CONT", job.process().pid());

      job.await().refused(125, "lost host b");
    }
  }

  /** The four bootstraps share the waiting. */
  @Test
  @WholeRunOnly
  void everyBootstrapOutlastsACutAStoppedHeadAndStepsOfTheClock() throws Exception {
    List<Running> jobs = new ArrayList<>();
    try (SlurmCluster slurm = new SlurmCluster()) {
      Cluster cluster = slurm.cluster();
      Path folder = cluster.newFolder();
      Map<String, String> fakeClock = installFakeClock(cluster, folder);
      for (Command job : onEveryBootstrap(slurm)) {
        jobs.add(job.env(fakeClock).in(folder).within(Duration.ofMinutes(10)).start());
        awaitNewLines(jobs.getLast());
      }

      try (var _ = cluster.node("b").cut()) {
        Thread.sleep(BLIP);
      }
      jobs.forEach(
          job -> job.until("b", () -> job.err().contains("back") || !job.process().isAlive()));

      List<Long> heads = jobs.stream().map(job -> descendant(job, "JmpirunCommand")).toList();
      heads.forEach(head -> signal("STOP", head));
      Thread.sleep(BLIP);
      heads.forEach(head -> signal("CONT", head));

      for (String offset : List.of("+2d", "-2d")) {
        setClock(folder, offset);
        // Time for two heartbeats.
        Thread.sleep(Duration.ofSeconds(11));
        jobs.forEach(BlipsTest::awaitNewLines);
      }
      assertThat(heads)
          .allSatisfy(
              head ->
                  assertThat(Path.of("/proc/" + head + "/maps")).content().contains("libfaketime"));

      Files.createFile(folder.resolve("end"));
      for (Running job : jobs) {
        assertThat(assertEveryLineCameOnce(job).err())
            .isEqualTo(
                """
                jmpirun: b has been silent for 30 s. jmpirun waits up to 300 s in all (--host-timeout).
                jmpirun: b is back.
                """);
      }
      for (String host : List.of("head", "a", "b")) {
        cluster.node(host).command("sh", "-c", "rm -f /dev/shm/*faketime_*").run().succeeded();
      }
      cluster.assertNothingLeft();
    } finally {
      jobs.forEach(Running::close);
    }
  }

  private static List<Command> onEveryBootstrap(SlurmCluster slurm) throws IOException {
    Cluster cluster = slurm.cluster();
    // As many people have it, to keep their logins open. It would give up after 15 s.
    Files.writeString(cluster.home("alice").resolve(".ssh/config"), "ServerAliveInterval 5\n");
    // Python's sleep fails under libfaketime, so the stand-in and its agents keep the real clock.
    LsfJob lsf = new LsfJob(cluster, "a 1 b 1");
    Path standIn = Files.move(lsf.blaunch(), lsf.blaunch().resolveSibling("stand-in"));
    Files.writeString(lsf.blaunch(), "#!/bin/sh\nunset LD_PRELOAD; exec " + standIn + " \"$@\"\n");
    assertThat(lsf.blaunch().toFile().setExecutable(true)).isTrue();
    return List.of(
        cluster.jmpirunAs("alice", "--bootstrap", "ssh", "--hosts", "a,b", COUNTERS),
        cluster.jmpirunAs("alice", "--bootstrap", "openssh", "--hosts", "a,b", COUNTERS),
        lsf.inside(cluster.jmpirun(COUNTERS)),
        slurm.command(
            "head", "alice", "salloc", "-Q", "-N2", "-n2", Project.bin("jmpirun"), COUNTERS));
  }

  /** Returns the variables that give a process the clock. Logins get them from .bashrc. */
  private static Map<String, String> installFakeClock(Cluster cluster, Path folder)
      throws IOException {
    setClock(folder, "+0");
    String library =
        Command.of("faketime", "-m", "now", "printenv", "LD_PRELOAD").run().succeeded().out();
    Map<String, String> variables =
        Map.of(
            "LD_PRELOAD", library.strip(),
            "FAKETIME_TIMESTAMP_FILE", folder.resolve("clock").toString(),
            "FAKETIME_CACHE_DURATION", "1",
            "FAKETIME_DONT_FAKE_MONOTONIC", "1",
            "FAKETIME_FORCE_MONOTONIC_FIX", "0",
            "NO_FAKE_STAT", "1");
    Files.writeString(
        cluster.home("alice").resolve(".bashrc"),
        variables.entrySet().stream()
            .map(variable -> "export %s='%s'\n".formatted(variable.getKey(), variable.getValue()))
            .collect(Collectors.joining()));
    return variables;
  }

  private static void setClock(Path folder, String offset) throws IOException {
    Path draft = Files.writeString(folder.resolve("next-clock"), offset + "\n");
    Files.move(draft, folder.resolve("clock"), StandardCopyOption.ATOMIC_MOVE);
  }

  private static Result assertEveryLineCameOnce(Running job) {
    Result result = job.await().succeeded();
    for (String label : List.of("[0] ", "[1] ")) {
      List<String> lines = result.lines().stream().filter(line -> line.startsWith(label)).toList();
      int count = lines.size() - 1;
      assertThat(lines.getLast()).isEqualTo(label + "of " + count);
      assertThat(lines.subList(0, count))
          .isEqualTo(IntStream.rangeClosed(1, count).mapToObj(n -> label + n).toList());
    }
    return result;
  }

  private static void awaitNewLines(Running job) {
    int before = job.out().length();
    job.until("rank 1", () -> job.out().indexOf("[1] ", before) >= 0 || !job.process().isAlive());
    assertThat(job.process().isAlive()).as(job.err()).isTrue();
  }

  /** The JVM with this main class: the command's own process, or one below it. */
  private static long descendant(Running job, String mainClass) {
    List<ProcessHandle> all = new ArrayList<>(List.of(job.process().toHandle()));
    job.process().descendants().forEach(all::add);
    return all.stream()
        .filter(process -> process.info().commandLine().orElse("").contains("." + mainClass))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + mainClass + " runs: " + job.err()))
        .pid();
  }

  private static void signal(String name, long pid) {
    Command.of("sh", "-c", "kill -s $0 $1", name, pid).run().succeeded();
  }
}
