package org.jmpirun.launcher.job.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.launcher.job.model.ScriptedJob.A;
import static org.jmpirun.launcher.job.model.ScriptedJob.B;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.junit.jupiter.api.Test;

/** Which endings of an attempt lead to another, for a job that has restarts left. */
class RestartDecisionTest {
  private static final AgentEvent ENDED =
      new AgentEvent.AttemptEnded(new AgentEvent.Finished(Optional.empty(), 0, List.of()));

  private final ScriptedJob job = new ScriptedJob(FailurePolicy.DEFAULT, true);

  @Test
  void aFailedRankKeepsTheAgentsAndNoLateKillReachesTheNextAttempt() {
    start();
    job.exits(1, 7);
    job.timers.pass(50);
    job.exits(0, 143);
    job.exits(2, 143);
    job.timers.pass(60_000);
    assertThat(job.ordersTo(A))
        .containsExactly(new Order.Stop(Signal.TERM), new Order.EndAttempt());
    assertThat(restarts()).isTrue();
  }

  @Test
  void successIsNotRepeated() {
    start();
    allExit(0);
    assertThat(job.ordersTo(A)).containsExactly(new Order.Finish(true));
    assertThat(restarts()).isFalse();
  }

  @Test
  void aLostHostIsRetried() {
    start();
    job.says(B, new AgentEvent.Lost("it was silent"));
    job.exits(0, 143);
    assertThat(restarts()).isTrue();
  }

  @Test
  void soIsOneWhosePeerFailsMinutesBeforeItCountsAsLost() {
    start();
    job.silent = true;
    job.exits(0, 1);
    job.timers.pass(300_000);
    job.says(B, new AgentEvent.Lost("it was silent"));
    assertThat(restarts()).isTrue();
  }

  @Test
  void aRankThatOutlastsSigkillOnAHostThatAnswersIsNotReplaced() {
    start();
    job.silent = true;
    job.exits(0, 1);
    job.timers.pass(60_000);
    job.silent = false;
    job.timers.pass(10_000);
    assertThat(job.controller.isComplete()).isFalse();
    job.timers.pass(10_000);
    assertThat(restarts()).isFalse();
  }

  @Test
  void aLaunchErrorIsNotRetried() {
    job.controller.filesSent();
    job.says(A, new AgentEvent.Refused(127, "no such program"));
    job.says(B, new AgentEvent.Refused(127, "no such program"));
    assertThat(restarts()).isFalse();
  }

  @Test
  void norIsDeathByASignalThatTheUserSent() {
    start();
    job.controller.signal(Signal.USR1);
    allExit(138);
    assertThat(restarts()).isFalse();
  }

  @Test
  void butALaterFailureAfterASignalThatWasCaughtIs() {
    start();
    job.controller.signal(Signal.USR1);
    allExit(1);
    assertThat(restarts()).isTrue();
  }

  @Test
  void aSignalTheTimeLimitOrAFullDiskCallsOffARestartThatIsUnderWay() {
    List<Consumer<JobController>> events =
        List.of(
            controller -> controller.signal(Signal.INT),
            controller -> controller.timeIsUp(Duration.ofSeconds(1)),
            controller -> controller.fail(EndCause.now(1, "disk full")));
    for (Consumer<JobController> event : events) {
      RestartDecisionTest fresh = new RestartDecisionTest();
      fresh.start();
      fresh.allExit(7);
      event.accept(fresh.job.controller);
      assertThat(fresh.restarts()).isFalse();
      assertThat(fresh.job.state.exitCode())
          .isEqualTo(List.of(130, 124, 1).get(events.indexOf(event)));
    }
  }

  private void start() {
    job.controller.filesSent();
    job.says(A, new AgentEvent.Started(List.of(100)));
    job.says(B, new AgentEvent.Started(List.of(101, 102)));
    job.ordersTo(A);
  }

  private void allExit(int code) {
    IntStream.range(0, 3).forEach(rank -> job.exits(rank, code));
  }

  private boolean restarts() {
    job.says(A, ENDED);
    job.says(B, ENDED);
    assertThat(job.controller.isComplete()).isTrue();
    return job.controller.isToRestart();
  }
}
