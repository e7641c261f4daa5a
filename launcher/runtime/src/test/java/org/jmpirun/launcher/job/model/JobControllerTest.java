package org.jmpirun.launcher.job.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.launcher.job.model.ScriptedJob.A;
import static org.jmpirun.launcher.job.model.ScriptedJob.B;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jmpirun.launcher.job.model.JobState.Phase;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.AgentEvent.Progress;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.stacks.RankStack;
import org.jmpirun.launcher.wireup.SpawnedProgram;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.launcher.wireup.ToHost;
import org.junit.jupiter.api.Test;

/** The times and exit codes are those of docs/jobs.md. */
class JobControllerTest {
  private static final Order TERM = new Order.Stop(Signal.TERM);
  private static final Order KILL = new Order.Stop(Signal.KILL);
  private static final Order FINISH = new Order.Finish(false);

  private static final FailurePolicy ULFM =
      new FailurePolicy(false, true, Duration.ofSeconds(3), EndingRules.DEFAULT);

  private final ScriptedJob fresh = new ScriptedJob(FailurePolicy.DEFAULT);
  private final ScriptedJob job = ScriptedJob.running(FailurePolicy.DEFAULT);
  private final ScriptedJob tolerant =
      ScriptedJob.running(
          new FailurePolicy(true, false, Duration.ofMinutes(1), EndingRules.DEFAULT));

  @Test
  void aJobThatSucceedsPassesThroughItsPhasesAndLogsThemInTime() {
    assertThat(fresh.state.phase()).isEqualTo(Phase.SENDING_FILES);
    fresh.controller.filesSent();
    assertThat(fresh.ordersTo(B)).singleElement().isInstanceOf(Order.Start.class);
    fresh.says(B, new AgentEvent.Started(List.of(11, 12)));
    assertThat(fresh.state.phase()).isEqualTo(Phase.STARTING);
    assertThat(fresh.outputIsAllowed).isFalse();
    fresh.timers.pass(5);
    fresh.says(A, new AgentEvent.Started(List.of(10)));
    assertThat(fresh.state.phase()).isEqualTo(Phase.RUNNING);
    assertThat(fresh.outputIsAllowed).isTrue();
    for (int rank = 0; rank < 3; rank++) {
      fresh.timers.pass(10);
      fresh.exits(rank, 0);
    }
    assertThat(fresh.ordersTo(B)).containsExactly(new Order.Finish(true));
    fresh.finishes(A, B);

    assertThat(fresh.controller.isComplete()).isTrue();
    assertThat(((JobEvent.Started) fresh.events.getFirst()).pidOfRank())
        .containsExactly(10, 11, 12);
    assertThat(fresh.events)
        .map(event -> event.time().toEpochMilli())
        .containsExactly(5L, 15L, 25L, 35L, 35L);
    assertThat(fresh.events.getLast())
        .isEqualTo(new JobEvent.Ended(Instant.ofEpochMilli(35), 0, ""));
  }

  @Test
  void afterAFailureTheOthersGetTimeToExplainThenSigtermThenSigkill() {
    job.exits(1, 7);
    job.timers.pass(299);
    assertThat(job.ordersTo(A)).isEmpty();
    job.timers.pass(1);
    assertThat(job.ordersTo(A)).containsExactly(TERM);
    job.exits(2, 143);
    job.timers.pass(2999);
    assertThat(job.ordersTo(A)).isEmpty();
    job.timers.pass(1);
    assertThat(job.ordersTo(A)).containsExactly(KILL);
    assertCause(job, 7, "rank 1 on b exited with code 7.");
  }

  @Test
  void aFinalizedRanksFailureLeavesTheOthersThreeSeconds() {
    job.says(A, new AgentEvent.Exited(new RankId(0, 0), 3, 0, Progress.FINALIZED));
    job.timers.pass(2999);
    assertThat(job.ordersTo(B)).isEmpty();
    job.timers.pass(1);
    assertThat(job.ordersTo(B)).containsExactly(TERM);
  }

  @Test
  void keepGoingLetsTheOthersFinishAndStillGivesTheFirstFailuresCode() {
    tolerant.exits(1, 7);
    tolerant.timers.pass(Duration.ofDays(1).toMillis());
    tolerant.exits(0, 9);
    assertThat(tolerant.ordersTo(B)).isEmpty();
    tolerant.exits(2, 0);
    assertThat(tolerant.ordersTo(B)).containsExactly(FINISH);
    assertCause(tolerant, 7, "rank 1 on b");
    assertThat(tolerant.events).filteredOn(JobEvent.Notice.class::isInstance).hasSize(1);
  }

  @Test
  void theRulesExcuseExitCodesButNotSignalsAndChooseTheSignals() {
    FailurePolicy policy =
        new FailurePolicy(
            false,
            false,
            Duration.ofSeconds(3),
            new EndingRules(true, true, Signal.USR1, Signal.ABRT));
    ScriptedJob lenient = ScriptedJob.running(policy);
    lenient.exits(1, 7);
    lenient.says(B, new AgentEvent.Exited(new RankId(0, 2), 0, 0, Progress.IN_MPI));
    lenient.timers.pass(60_000);
    assertThat(lenient.ordersTo(B)).isEmpty();
    lenient.says(A, new AgentEvent.Exited(new RankId(0, 0), 0, 11, Progress.IN_MPI));
    assertCause(lenient, 139, "SIGSEGV");

    ScriptedJob aborted = ScriptedJob.running(policy);
    aborted.says(A, new AgentEvent.Aborted(new RankId(0, 0), 5));
    aborted.timers.pass(0);
    assertThat(aborted.ordersTo(B)).contains(new Order.Stop(Signal.ABRT));

    ScriptedJob late = ScriptedJob.running(policy);
    late.controller.timeIsUp(Duration.ofSeconds(1));
    late.timers.pass(60_000);
    assertThat(late.ordersTo(B)).contains(new Order.Stop(Signal.USR1));
  }

  @Test
  void keepGoingStillEndsRanksThatWaitInInitForADeadOne() {
    tolerant.exits(1, 7);
    tolerant.says(A, new AgentEvent.Joined(0));
    tolerant.timers.pass(0);
    assertThat(tolerant.ordersTo(A)).containsExactly(TERM);
    assertCause(tolerant, 7, "rank 1 on b");
  }

  @Test
  void underUlfmAJobFailsOnlyIfNoRankFinalizes() {
    for (Progress last : List.of(Progress.FINALIZED, Progress.IN_MPI)) {
      ScriptedJob ulfm = ScriptedJob.running(ULFM);
      ulfm.says(A, new AgentEvent.Joined(0));
      ulfm.says(B, new AgentEvent.Exited(new RankId(0, 1), 0, 9, Progress.IN_MPI));
      ulfm.says(B, new AgentEvent.Lost("it was silent"));
      ulfm.timers.pass(60_000);
      assertThat(ulfm.ordersTo(A))
          .containsExactly(
              new Order.Wireup(new ToHost.RanksFailed(List.of(new RankId(0, 1)))),
              new Order.Wireup(new ToHost.RanksFailed(List.of(new RankId(0, 2)))));
      ulfm.says(A, new AgentEvent.Exited(new RankId(0, 0), 0, 0, last));
      assertThat(ulfm.state.exitCode()).isEqualTo(last == Progress.FINALIZED ? 0 : 137);
    }
  }

  @Test
  void aLongerGracePeriodIsGivenInFullEvenAfterASignal() {
    tolerant.controller.signal(Signal.TERM);
    tolerant.timers.pass(59_999);
    assertThat(tolerant.ordersTo(A)).containsExactly(TERM);
    assertThat(tolerant.controller.isComplete()).isFalse();
    tolerant.timers.pass(1);
    assertThat(tolerant.ordersTo(A)).containsExactly(KILL);
  }

  @Test
  void aRankThatOutlastsSigkillDoesNotHoldTheJob() {
    job.exits(0, 1);
    job.timers.pass(14_000);
    assertThat(job.controller.isComplete()).isTrue();
    assertThat(job.state.exitCode()).isEqualTo(1);
  }

  @Test
  void theRanksOfALostHostAreNotAwaited() {
    job.says(B, new AgentEvent.Lost("it was silent"));
    job.timers.pass(0);
    job.exits(0, 143);
    assertThat(job.ordersTo(A)).containsExactly(TERM, FINISH);
    job.finishes(A);
    assertThat(job.controller.isComplete()).isTrue();
    assertCause(job, 125, "lost host b: it was silent");
    assertThat(job.state.ranks().exitCode(new RankId(0, 1))).isEmpty();
  }

  @Test
  void onlyTheFirstHostsThatLoseCpusAreNamed() {
    job.events.clear();
    for (int i = 0; i < 100; i++) {
      job.says(B, new AgentEvent.CpusTaken(0.48));
    }
    assertThat(job.events)
        .hasSize(4)
        .allMatch(event -> event.toString().contains("b: other processes take 48%"));
  }

  @Test
  void hostsThatFailToStartAlikeAreNamedOnce() {
    fresh.controller.filesSent();
    for (int host : List.of(B, A)) {
      fresh.says(host, new AgentEvent.Notice("low limit"));
      fresh.says(host, new AgentEvent.Refused(127, "no such program"));
    }
    assertCause(fresh, 127, "a, b: no such program");
    assertThat(fresh.events).containsExactly(new JobEvent.Notice(Instant.EPOCH, "b, a: low limit"));
  }

  @Test
  void noRankStartsIfAHostCouldNotTakeItsFiles() {
    fresh.says(B, new AgentEvent.Refused(125, "disk full"));
    fresh.controller.filesSent();
    fresh.timers.pass(0);
    assertThat(fresh.ordersTo(A)).containsExactly(FINISH);
    assertCause(fresh, 125, "b: disk full");
  }

  @Test
  void theTimeLimitEndsAJobThatIsStillSendingFiles() {
    fresh.controller.timeIsUp(Duration.ofSeconds(6));
    fresh.controller.filesSent();
    fresh.timers.pass(1000);
    assertThat(fresh.ordersTo(A)).containsExactly(FINISH);
    assertThat(fresh.controller.isComplete()).isTrue();
    assertCause(fresh, 124, "6 s before its ranks could start");
  }

  @Test
  void theTimeLimitTakesStacksBeforeItSignals() {
    job.controller.timeIsUp(Duration.ofMillis(1500));
    job.says(A, stacks(1, 0, "here"));
    assertThat(job.ordersTo(A)).containsExactly(new Order.Hold(), new Order.DumpStacks(1));
    job.says(B, new AgentEvent.Lost("cut"));
    assertThat(job.ordersTo(A)).containsExactly(TERM);
    assertThat(frames()).containsExactly("here");
    assertCause(job, 124, "time limit of 1.5 s");
  }

  @Test
  void aLateAnswerForStacksDoesNotCountTowardsTheNextRequest() {
    job.controller.signal(Signal.QUIT);
    job.says(A, stacks(1, 0, "a, first"));
    job.timers.pass(30_000);
    assertThat(frames())
        .containsExactly("a, first", "no answer from the host", "no answer from the host");

    job.controller.signal(Signal.QUIT);
    job.says(B, stacks(1, 1, "b, late"));
    job.says(A, stacks(2, 0, "a, second"));
    assertThat(job.events).isEmpty();
    job.says(B, stacks(2, 1, "b, second"));
    assertThat(frames()).startsWith("a, second", "b, second").doesNotContain("b, late");
  }

  @Test
  void theHeadSuspendsItselfOnlyWhenThisRequestIsAnswered() {
    job.controller.signal(Signal.TSTP);
    job.controller.signal(Signal.CONT);
    job.controller.signal(Signal.TSTP);
    job.says(A, new AgentEvent.Suspended(1));
    job.says(B, new AgentEvent.Suspended(2));
    assertThat(job.suspensions).isZero();
    job.says(A, new AgentEvent.Suspended(2));
    job.timers.pass(60_000);
    assertThat(job.suspensions).isOne();
  }

  @Test
  void aSecondCtrlCKillsAtOnce() {
    job.controller.signal(Signal.INT);
    job.controller.signal(Signal.INT);
    assertThat(job.ordersTo(A)).containsExactly(new Order.Stop(Signal.INT), KILL);
    assertCause(job, 130, "SIGINT");
  }

  @Test
  void aSlowReaderIsAwaitedForAsLongAsItTakes() {
    endWithBlockedConsole();
    job.timers.pass(Duration.ofDays(1).toMillis());
    assertThat(job.controller.isComplete()).isFalse();
    job.unblockConsole();
    assertThat(job.controller.isComplete()).isTrue();
    assertThat(job.state.exitCode()).isZero();
  }

  @Test
  void aSignalCutsThatWaitShort() {
    endWithBlockedConsole();
    job.controller.signal(Signal.TERM);
    job.timers.pass(2000);
    assertThat(job.controller.isComplete()).isTrue();
    assertThat(job.state.exitCode()).isEqualTo(143);
  }

  @Test
  void aDeadThreadEndsTheJobThoughNothingIsPrintedAnyMore() {
    job.consoleIsBlocked = true;
    job.controller.threadDied("printer", new IllegalStateException("a bug"));
    assertThat(job.ordersTo(B)).containsExactly(TERM);
    job.timers.pass(5000);
    assertThat(job.controller.isComplete()).isTrue();
    assertCause(job, 125, "'printer'", "IllegalStateException: a bug");
  }

  @Test
  void aSpawnedRankCanFailTheJob() {
    spawn(true);
    job.says(B, spawnedExit(1, 5));
    assertCause(job, 5, "rank 1 of spawned world 1 on b exited with code 5.");
  }

  @Test
  void theRanksOfAWorldThatFailedToStartCannot() {
    spawn(false);
    assertThat(job.ordersTo(B)).contains(new Order.KillWorld(1));
    job.says(B, spawnedExit(1, 5));
    job.says(A, new AgentEvent.Aborted(new RankId(1, 0), 1));
    assertThat(job.state.exitCode()).isZero();
  }

  @Test
  void skippingInitMattersOnlyWithinAWorld() {
    spawn(true);
    job.says(A, new AgentEvent.Joined(0));
    job.says(A, spawnedExit(0, 0));
    assertThat(job.state.exitCode()).isZero();
    job.says(B, new AgentEvent.Joined(1));
    assertCause(job, 1, "without calling MPI_Init");
  }

  private void endWithBlockedConsole() {
    job.consoleIsBlocked = true;
    IntStream.range(0, 3).forEach(rank -> job.exits(rank, 0));
    job.finishes(A, B);
  }

  private void spawn(boolean succeeds) {
    SpawnedProgram program = new SpawnedProgram("x", List.of(), "", Map.of(), 2, List.of());
    job.says(A, new AgentEvent.Wireup(new ToHead.Spawn(1, new RankId(0, 0), List.of(program))));
    job.says(A, new AgentEvent.Wireup(new ToHead.WorldStarted(1, succeeds)));
    job.says(B, new AgentEvent.Wireup(new ToHead.WorldStarted(1, true)));
  }

  private static AgentEvent spawnedExit(int rank, int code) {
    return new AgentEvent.Exited(new RankId(1, rank), code, 0, Progress.BEFORE_INIT);
  }

  private static AgentEvent stacks(int request, int rank, String frame) {
    var stack = new RankStack(new RankId(0, rank), List.of(), frame);
    return new AgentEvent.Stacks(request, List.of(stack));
  }

  /** Takes the one report of stacks that there must be. */
  private List<String> frames() {
    assertThat(job.events).hasSize(1);
    return ((JobEvent.Stacks) job.events.removeFirst())
        .stacks().stream().map(RankStack::note).toList();
  }

  private static void assertCause(ScriptedJob job, int exitCode, String... words) {
    assertThat(job.state.exitCode()).isEqualTo(exitCode);
    assertThat(job.state.causeMessage()).contains(words);
  }
}
