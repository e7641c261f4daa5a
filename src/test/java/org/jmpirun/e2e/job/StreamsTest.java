package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.SampledLibraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamsTest {
  private static final String BOTH_STREAMS = "echo out$JMPIRUN_RANK; echo err$JMPIRUN_RANK >&2";

  private final LocalJob job;
  private final Path folder;

  StreamsTest(@TempDir Path temporary, @TempDir Path folder) {
    job = new LocalJob(temporary);
    this.folder = folder;
  }

  @Test
  void eightHundredThousandLinesArriveWholeAndInOrder() {
    List<String> lines =
        job.ranks(4, "seq -f \"$JMPIRUN_RANK line %g\" 200000 | cat").run().succeeded().lines();
    assertThat(lines.size()).isEqualTo(800_000);
    for (String prefix : List.of("0 line ", "1 line ", "2 line ", "3 line ")) {
      assertThat(lines.stream().filter(line -> line.startsWith(prefix)).toList())
          .isEqualTo(IntStream.rangeClosed(1, 200_000).mapToObj(n -> prefix + n).toList());
    }
  }

  @Test
  void linesOfAMebibyteStayWhole() {
    String script = "for _ in 1 2 3; do printf \"%1048576s\\n\" | tr ' ' $JMPIRUN_RANK; done";
    assertThat(job.ranks(2, script).run().succeeded().lines())
        .map(line -> line.length() + " " + line.chars().distinct().count())
        .hasSize(6)
        .containsOnly("1048576 1");
  }

  @Test
  void aPromptAppearsAndItsAnswerArrives() {
    String script =
        "mkfifo keys; exec 4<>keys; jmpirun -n 1 sh -c 'printf \"Name? \"; read n; echo hi $n' <keys";
    try (Running running = job.shell(script).in(folder).start()) {
      running.until("the prompt", () -> running.out().equals("Name? "));
      job.shell("echo Ada >keys").in(folder).run().succeeded();
      assertThat(running.await().succeeded().out()).isEqualTo("Name? hi Ada\n");
    }
  }

  @Test
  void binaryInputPassesThroughASlowRankUnchanged() {
    String script =
        "head -c 10000000 /dev/urandom >in; cat in | jmpirun -n 2 sh -c 'sleep 1; cat' >out && cmp in out";
    job.shell(script).in(folder).run().succeeded();
  }

  @Test
  void inputThatNoRankTakesIsNotReadAhead() {
    String script = "truncate -s 100M in; { jmpirun -n 1 sleep 1; wc -c; } <in";
    long unread = Long.parseLong(job.shell(script).in(folder).run().succeeded().out().strip());
    assertThat(unread).isGreaterThan(99 << 20);
  }

  @ParameterizedTest
  @CsvSource({"1, '[1] x'", "all, '[0] x,[1] x'", "none, ''"})
  void stdinGoesWhereItIsSent(String target, String expected) {
    Result result = job.ranks(2, "cat", "--label", "--stdin", target).stdin("x\n").run();
    assertThat(String.join(",", result.succeeded().lines().stream().sorted().toList()))
        .isEqualTo(expected);
  }

  @Test
  void aRankThatClosesItsStdinDoesNotStopTheOthersReading() {
    String script =
        "head -c 1000000 /dev/zero | jmpirun -n 2 --stdin all"
            + " sh -c '[ $JMPIRUN_RANK = 0 ] || wc -c'";
    assertThat(job.shell(script).run().succeeded().out()).isEqualTo("1000000\n");
  }

  @Test
  void openMpisTagsNameTheRankAndTheStream() {
    Result result = job.ranks(2, BOTH_STREAMS, "--tag-output").run().succeeded();
    assertThat(result.lines())
        .containsExactlyInAnyOrder("[1,0]<stdout>:out0", "[1,1]<stdout>:out1");
    assertThat(result.err().lines())
        .containsExactlyInAnyOrder("[1,0]<stderr>:err0", "[1,1]<stderr>:err1");
  }

  @Test
  void anOutputFolderGetsFreshFilesForEachRank() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("100%r logs"));
    Files.writeString(logs.resolve("rank.1.out"), "from an earlier, longer job\n");
    Result result = job.ranks(2, BOTH_STREAMS, "--output-dir", logs).run().succeeded();
    assertThat(result.out() + result.err()).isEmpty();
    assertThat(logs.resolve("rank.1.out")).hasContent("out1");
    assertThat(logs.resolve("rank.0.err")).hasContent("err0");
  }

  @Test
  void openMpisOutputTreeIsACopy() {
    Result result = job.ranks(10, BOTH_STREAMS, "--output-filename", folder).run().succeeded();
    assertThat(result.lines()).hasSize(10);
    assertThat(folder.resolve("1/rank.03/stdout")).hasContent("out3");
    assertThat(folder.resolve("1/rank.09/stderr")).hasContent("err9");
  }

  @Test
  void ranksMayShareTheFileOfAPattern() {
    Result result = job.ranks(2, BOTH_STREAMS, "-outfile-pattern", "new/all.log").in(folder).run();
    assertThat(result.succeeded().err().lines()).containsExactlyInAnyOrder("err0", "err1");
    assertThat(folder.resolve("new/all.log")).content().hasLineCount(2).contains("out0", "out1");
  }

  @Test
  void anOutputFolderThatCannotBeMadeStartsNoRank() {
    job.ranks(1, "touch ran", "--output-dir", "/proc/logs")
        .in(folder)
        .run()
        .refused(2, "/proc/logs");
    assertThat(folder).isEmptyDirectory();
    assertThat(job.leftovers()).isEmpty();
  }

  @Test
  void aFullDiskFailsTheJob() {
    job.shell("jmpirun -n 1 echo result >/dev/full").run().refused(1, "No space left on device");
  }

  @Test
  void aProgramThatHoldsNoLinesBackSeesATerminalOnlyWhereItsOutputGoesToOne() {
    String rank = "jmpirun -n 1 sh -c '[ -t 1 ] && echo terminal || echo pipe'";
    String script = "script -qec \"" + rank + "; " + rank + " | cat\" /dev/null";
    assertThat(job.shell(script).in(folder).run().succeeded().out())
        .isEqualTo("terminal\r\npipe\r\n");
  }

  @ParameterizedTest
  @SampledLibraries
  void aLineThatWasNotFlushedSurvivesACrash(MpiLibrary mpi) {
    Result result = job.jmpirun("-n", 1, mpi.compile("crash-after-printing")).run();
    assertThat(result.exited(137).lines()).contains("step 1");
  }

  @Test
  void soDoesPythonsBehindAWrapper() {
    String script = "python3 -c 'import os; print(\"step 1\"); os.kill(os.getpid(), 9)'";
    assertThat(job.ranks(1, script).run().exited(137).out()).isEqualTo("step 1\n");
  }

  @ParameterizedTest
  @CsvSource({"'cat in |', ''", "'', '<in'"})
  void aLoopKeepsTheLinesThatNoRankReads(String pipe, String redirection) {
    String loop = "while read -r a; do jmpirun -n 1 sh -c \"read -r b; echo $a \\$b\"; done";
    String script = "seq 4 >in; " + pipe + loop + redirection;
    assertThat(job.shell(script).in(folder).run().succeeded().lines())
        .containsExactly("1 2", "3 4");
  }

  @Test
  void aPipeKeepsWhatARankOnAnotherHostDoesNotRead() {
    String script =
        """
        run() { $0 --hosts a -n 1 "$@"; }
        seq 400000 | { run true; run sh -c 'read -r line; echo $line'; run head -c 500000 >first
          run cat >rest; }
        seq 2 400000 | cmp - <(cat first rest)
        """;
    Cluster cluster = Cluster.shared();
    Command shell = cluster.head().command("bash", "-c", script, Project.bin("jmpirun"));
    assertThat(shell.in(cluster.newFolder()).run().succeeded().out()).isEqualTo("1\n");
  }

  @Test
  void aFileThatIsForwardedIsLeftWhereTheRanksStoppedReading() {
    String script = "seq 3 >in; { jmpirun -n 2 --stdin all sh -c 'read -r line'; cat; } <in";
    assertThat(job.shell(script).in(folder).run().succeeded().lines()).containsExactly("2", "3");
  }

  @Test
  void ranksInheritOnlyTheirThreeStreams() {
    Result result = job.shell("jmpirun -n 1 sh -c 'ls /proc/$$/fd; true' 7</dev/null").run();
    assertThat(result.succeeded().lines()).containsExactly("0", "1", "2");
  }
}
