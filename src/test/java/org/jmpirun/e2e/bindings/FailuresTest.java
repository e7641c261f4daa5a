package org.jmpirun.e2e.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.jmpirun.e2e.bindings.ranks.Failing;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.SampledLibraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A failure on one Java rank ends the job and is shown. A hang would exit with 124. */
class FailuresTest {
  private static final MpiLibrary DEFAULT = MpiLibrary.OPEN_MPI_4;

  @TempDir Path folder;

  @ParameterizedTest
  @SampledLibraries
  void finalizeInAFinallyBlockDoesNotHideTheException(MpiLibrary library) {
    assertThat(run(library, "finallyFinalize").exited(1).err())
        .contains("IllegalStateException: boom", "Failing.work(", "waits in MPI_Finalize");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "finallyBarrier",
        "anExceptionMadeEarly",
        "closingAWindow",
        "closingAFileBeforeAHandlerThatAborts",
        "catchAndRethrow",
        "aWorkerThread"
      })
  void nothingStandsInTheExceptionsWay(String program) {
    assertThat(run(DEFAULT, program).exited(1).err()).contains("IllegalStateException: boom");
  }

  @Test
  void aLivePoolDoesNotKeepTheRankAliveAndTheProgramsHandlerStillRuns() {
    assertThat(run(DEFAULT, "aLivePool").exited(1).err())
        .containsOnlyOnce("boom")
        .contains("logged java.lang.IllegalStateException: boom");
  }

  @Test
  void shutdownHooksRunButCannotWaitForOtherRanks() {
    assertThat(run(DEFAULT, "aShutdownHookThatCallsMpi").exited(1).err())
        .contains("boom", "the hook ran", "cannot wait for others");
  }

  @Test
  void aProgramThatRecoversIsNotEnded() {
    assertThat(run(DEFAULT, "recovers").succeeded().lines())
        .containsExactlyInAnyOrder("caught", "survived", "survived");
  }

  @Test
  void norIsOneThatExitsWithZero() {
    assertThat(run(DEFAULT, "exitsWithZero").succeeded().lines()).containsExactly("survived");
  }

  @Test
  void aFullHeapIsShownToo() {
    assertThat(run(DEFAULT, "outOfMemory").exited(1).err()).contains("OutOfMemoryError");
  }

  @Test
  void aSlowCallAfterAHandledExceptionIsLeftAlone() {
    Result result = run(DEFAULT, "isMerelySlow").succeeded();

    assertThat(result.out()).contains("survived");
    assertThat(result.err()).contains("noise").doesNotContain("handled");
  }

  @ParameterizedTest
  @SampledLibraries
  void aFatalErrorShowsTheValueAndTheLine(MpiLibrary library) {
    Result result = run(library, "aBadRank");

    assertThat(result.code()).isNotIn(0, 124);
    assertThat(result.err())
        .contains("rank 1 of 2 in MPI_Send(count=1, dest=77, tag=5)", "at mpi.Comm.send(")
        .containsPattern("Failing.aBadRank\\(Failing.java:\\d+\\)")
        .containsIgnoringCase("invalid rank");
  }

  @Test
  void soDoesOneOfAWindow() {
    Result result = run(DEFAULT, "aBadLock");
    assertThat(result.code()).isNotIn(0, 124);
    assertThat(result.err()).contains("lockType=4711", "Failing.aBadLock(");
  }

  @Test
  void aSecondThreadAfterPlainInitIsToldOfInitThread() {
    assertThat(run(DEFAULT, "twoThreadsAfterPlainInit").exited(1).err())
        .contains("while another thread was in MPI", "MPI.InitThread(args, MPI.THREAD_MULTIPLE)");
  }

  private Result run(MpiLibrary library, String program) {
    return Command.jmpirun(
            "--mpi",
            library.home(),
            "-n",
            2,
            "--timeout",
            40,
            "-J-Xmx128m",
            Project.program(Failing.class),
            program)
        .in(folder)
        .run();
  }
}
