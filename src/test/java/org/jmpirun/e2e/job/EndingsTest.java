package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_4;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
    String rank = "kill -QUIT $PPID; until [ -s log ]; do sleep 0.1; done; printf partial ";
    String script = "jmpirun -n 1 sh -c '" + rank + ranksStream + "; exit 3' 2>log " + jobsStream;
    job.shell(script).in(folder).run().exited(3);
    assertThat(folder.resolve("log")).content().contains("\npartial\njmpirun: rank 0 on ");
  }

  @Test
  void aRankThatIgnoresTheSignalIsKilled() {
    String script = "trap '' TERM; [ $JMPIRUN_RANK = 0 ] && sleep 1 && exit 7; sleep 600";
    job.ranks(2, script, "-print-all-exitcodes", "--kill-grace", "100ms")
        .run()
        .refused(7, "Exit codes: [", "] 7,137\n");
  }

  @Test
  void aFailureKillsEvenChildrenThatLeaveTheSessionAndTheEnvironment() {
    String script = "env -i setsid sleep 600 >/dev/null 2>&1 & echo $!; exit 1";
    assertThat(job.ranks(2, script, "--keep-going").run().exited(1).lines())
        .hasSize(2)
        .allMatch(pid -> ProcessHandle.of(Long.parseLong(pid)).isEmpty());
  }

  @Test
  void aDaemonOutlivesAJobThatSucceedsAndOtherChildrenDoNot() {
    String script =
        "for how in setsid nohup; do $how sleep 600 >/dev/null 2>&1 & echo $!; done; tail -f /dev/null & echo $!";
    Result result = job.ranks(1, script).run();
    List<Optional<ProcessHandle>> left =
        result.lines().stream().map(pid -> ProcessHandle.of(Long.parseLong(pid))).toList();
    left.forEach(process -> process.ifPresent(ProcessHandle::destroyForcibly));
    assertThat(left).map(Optional::isPresent).containsExactly(true, true, false);
    assertThat(result.succeeded().err())
        .contains(": left running, since a rank detached it: sleep");
    left.forEach(process -> process.ifPresent(daemon -> daemon.onExit().join()));
  }

  @Test
  void withKeepGoingTheOthersFinishAndTheFirstFailureGivesTheCode() {
    String script = "[ $JMPIRUN_RANK = 0 ] && exit 7; sleep 1; echo finished";
    Result result = job.ranks(2, script, "-disable-auto-cleanup", "--kill-grace", "1ms").run();
    assertThat(result.refused(7, "The others go on").out()).isEqualTo("finished\n");
  }

  @Test
  void theNextLaunchRemovesWhatAKilledKeeperLeftButNothingThatMayBeInUse() throws IOException {
    try (Running living = job.ranks(1, "echo $JMPIRUN_JOB_FOLDER; exec sleep 600").start()) {
      living.until("its rank", () -> living.out().endsWith("\n"));
      List<Path> abandoned = killWithItsKeeper();
      Path foreign = Files.createDirectory(job.temporary().resolve("jmpirun-of-another-host"));
      Files.writeString(foreign.resolve(".owner"), "another-boot/pid:[1] 99999999\n");
      assertThat(abandoned).hasSize(2).allMatch(Files::exists);

      job.ranks(1, "true").run().succeeded();

      assertThat(abandoned).noneMatch(Files::exists);
      assertThat(Path.of(living.out().strip())).exists();
      Files.delete(foreign.resolve(".owner"));
      Files.delete(foreign);
      living.signal("TERM");
      living.await().exited(143);
    }
  }

  /** Returns the job's folders. */
  private List<Path> killWithItsKeeper() {
    String script = "echo $JMPIRUN_JOB_FOLDER $OMPI_MCA_btl_sm_backing_directory; exec sleep 600";
    try (Running running = job.ranks(1, script).start()) {
      running.until("the rank", () -> running.out().endsWith("\n"));
      running.signal("STOP");
      running.process().descendants().forEach(ProcessHandle::destroyForcibly);
      running.signal("KILL");
      return Stream.of(running.await().out().strip().split(" ", -1)).map(Path::of).toList();
    }
  }

  @Test
  void aChildThatHoldsTheOutputOpenDoesNotHoldTheJob() {
    assertThat(job.ranks(1, "sleep 600 & echo done").run().succeeded().out()).isEqualTo("done\n");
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
    job.ranks(2, "sleep 600", "--timeout", "1s").run().refused(124, "time limit of 1 s", "sleep");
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
