package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_4;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** How jobs on one host end. After each, nothing may be left. */
@Alone
class EndingsTest {
  private final LocalJob job;

  EndingsTest(@TempDir Path temporary) {
    job = new LocalJob(temporary);
  }

  @AfterEach
  void nothingIsLeft() {
    assertThat(job.leftovers()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
  void aRankThatSkipsFinalizeFailsTheJob(MpiLibrary mpi) {
    job.jmpirun("-n", 2, mpi.compile("ending"), "no-finalize")
        .run()
        .refused(1, "jmpirun: rank 1 on ", "without calling MPI_Finalize");
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 0"})
  void aRankThatSkipsInitFailsTheJobWhetherItLeavesFirstOrLast(int leaves, int joins) {
    String script = "[ $JMPIRUN_RANK = 1 ] && exec sleep %d; sleep %d; exec %s never";
    job.ranks(2, script.formatted(leaves, joins, OPEN_MPI_4.compile("ending")))
        .run()
        .refused(1, "jmpirun: rank 1 on ", "without calling MPI_Init");
  }

  @Test
  void aCrashNamesTheRankAndTheSignal() {
    job.jmpirun("-n", 3, OPEN_MPI_4.compile("ending"), "crash")
        .run()
        .refused(139, "jmpirun: rank 2 on ", "signal 11 (SIGSEGV)");
  }

  @ParameterizedTest
  @CsvSource({"42, 42", "256, 1"})
  void anAbortGivesItsCodeButNeverWrapsToSuccess(int code, int exitCode) {
    job.jmpirun("-n", 2, OPEN_MPI_4.compile("ending"), "abort", code)
        .run()
        .refused(exitCode, "jmpirun: rank 1 on ", "MPI_Abort", "code " + code);
  }

  @Test
  void aFailureAfterFinalizeLetsTheOthersSaveTheirResults() {
    Result result = job.jmpirun("-n", 2, OPEN_MPI_4.compile("ending"), "fail-after-finalize").run();
    assertThat(result.exited(3).lines()).contains("results saved");
  }

  @Test
  void aFailedRankEndsAWrapperAndItsChild() {
    Result result =
        job.ranks(2, "[ $JMPIRUN_RANK = 0 ] && echo why >&2 && exit 1; sleep 600; true").run();
    assertThat(result.exited(1).err())
        .matches("why\njmpirun: rank 0 on \\S+ exited with code 1.\n");
  }

  @ParameterizedTest
  @CsvSource({"'>&2', ''", "'', '>&2'"})
  void theCauseStartsOnALineOfItsOwnAfterAnEarlierMessageToo(
      String ranksStream, String jobsStream, @TempDir Path folder) {
    String rank =
        "kill -QUIT $PPID; until [ -s log ]; do sleep 0.1; done; printf partial %s; exit 3";
    String script = "jmpirun -n 1 sh -c '" + rank.formatted(ranksStream) + "' 2>log " + jobsStream;
    job.shell(script).in(folder).run().exited(3);
    assertThat(folder.resolve("log")).content().contains("\npartial\njmpirun: rank 0 on ");
  }

  @Test
  void aRankThatIgnoresTheSignalIsKilled() {
    String script = "trap '' TERM; [ $JMPIRUN_RANK = 0 ] && sleep 1 && exit 7; sleep 600";
    job.ranks(2, script, "-print-all-exitcodes").run().refused(7, "Exit codes: [", "] 7,137\n");
  }

  @Test
  void childrenThatLeaveTheSessionAndTheEnvironmentAreKilled() {
    Result result = job.ranks(2, "env -i setsid sleep 600 >/dev/null 2>&1 & echo $!").run();
    assertThat(result.succeeded().lines())
        .hasSize(2)
        .allMatch(pid -> ProcessHandle.of(Long.parseLong(pid)).isEmpty());
  }

  @Test
  void aChildThatHoldsTheOutputOpenDoesNotHoldTheJob() {
    assertThat(job.ranks(1, "setsid sleep 600 & echo done").run().succeeded().out())
        .isEqualTo("done\n");
  }

  @Test
  void theCallersOwnChildrenAreLeftAlone() {
    try (Running running =
        job.shell("exec > >(cat; echo survived >&2); exec jmpirun -n 1 true").start()) {
      running.await().succeeded();
      running.until("the reader's end", () -> job.leftovers().isEmpty());
      assertThat(running.err()).isEqualTo("survived\n");
    }
  }

  @Test
  void nothingSurvivesASigkillOfTheHead() {
    try (Running running =
        job.ranks(2, "setsid sleep 600 & env -i TMPDIR=$TMPDIR sleep 600 & echo up; wait")
            .start()) {
      running.until("both ranks", () -> running.out().equals("up\nup\n"));
      assertThat(job.leftovers()).hasSizeGreaterThan(6);
      running.signal("KILL");
      running.until("the keeper's work", () -> job.leftovers().isEmpty());
    }
  }

  @Test
  void theTimeLimitEndsANativeProgram() {
    job.ranks(2, "sleep 600", "--timeout", "1s")
        .run()
        .refused(124, "time limit of 1 s", "not a Java program");
  }

  @ParameterizedTest
  @CsvSource({"'#!/no/such/shell\n', 127", "'\u007FELF\u0000 for another machine', 126"})
  void aFileThatTheKernelRefusesIsExplained(String content, int code, @TempDir Path folder)
      throws IOException {
    Path program = executable(folder, content);
    job.jmpirun("-n", 2, program).run().refused(code, program.toString());
  }

  @Test
  void aScriptWithoutAnInterpreterLineRuns(@TempDir Path folder) throws IOException {
    Path script = executable(folder, "echo \"$1\"\n");
    assertThat(job.jmpirun("-n", 1, script, "a b").run().succeeded().out()).isEqualTo("a b\n");
  }

  @Test
  void anUnusableTmpdirIsPassedOver() {
    job.jmpirun("-n", 2, OPEN_MPI_4.compile("world")).env("TMPDIR", "/no/such").run().succeeded();
  }

  private static Path executable(Path folder, String content) throws IOException {
    return Files.setPosixFilePermissions(
        Files.writeString(folder.resolve("program"), content),
        PosixFilePermissions.fromString("rwx------"));
  }
}
