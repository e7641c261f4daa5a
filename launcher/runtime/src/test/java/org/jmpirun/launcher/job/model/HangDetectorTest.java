package org.jmpirun.launcher.job.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.launcher.job.model.ScriptedJob.A;
import static org.jmpirun.launcher.job.model.ScriptedJob.B;
import static org.jmpirun.launcher.protocol.Samples.MAIN;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.protocol.Samples;
import org.jmpirun.launcher.recorder.PresentCall;
import org.junit.jupiter.api.Test;

/** A limit of 10 s, so a sample each second. Ranks 1 and 2 always stand in a barrier. */
class HangDetectorTest {
  private static final PresentCall BARRIER = Samples.call(MAIN, "MPI_Barrier");
  private static final PresentCall LISTENER = Samples.call(MAIN + 1, "MPI_Recv");

  private final ScriptedJob job = ScriptedJob.running(FailurePolicy.DEFAULT);
  private int seconds;

  HangDetectorTest() {
    job.controller.endIfHung(Duration.ofSeconds(10));
  }

  @Test
  void aJobIsEndedWhenAllHaveStoodForTheWholeLimitAndNoSooner() {
    pass(3, second -> Samples.of(0, second, 0, BARRIER));
    pass(9, _ -> Samples.of(0, 3, 0, BARRIER));
    assertThat(job.events).isEmpty();
    pass(1, _ -> Samples.of(0, 3, 0, BARRIER));
    assertThat(job.events).singleElement().isInstanceOf(JobEvent.Hung.class);
    assertThat(job.state.exitCode()).isEqualTo(124);
    assertThat(job.ordersTo(A)).containsExactly(new Order.DumpStacks(1));
    job.says(A, new AgentEvent.Stacks(1, List.of()));
    job.says(B, new AgentEvent.Stacks(1, List.of()));
    job.timers.pass(0);
    assertThat(job.ordersTo(A)).containsExactly(new Order.Stop(Signal.TERM));
  }

  @Test
  void aRankOutsideMpiIsSlowEvenWithAListenerInMpi() {
    pass(30, _ -> Samples.of(0));
    pass(30, _ -> Samples.of(0, LISTENER));
    assertThat(job.events).isEmpty();
  }

  @Test
  void anotherThreadThatComputesOrCallsMpiIsProgress() {
    pass(30, second -> Samples.of(0, 5, 0.1 * second, BARRIER));
    pass(30, second -> Samples.of(0, second, 0, BARRIER));
    assertThat(job.events).isEmpty();
  }

  @Test
  void anIdleJvmsHousekeepingIsNot() {
    pass(11, second -> Samples.of(0, 5, 0.01 * second, BARRIER, LISTENER));
    assertThat(job.state.exitCode()).isEqualTo(124);
  }

  @Test
  void aRankUnderADebuggerIsNotHung() {
    RankSample rank = Samples.of(0, BARRIER);
    pass(30, _ -> new RankSample(rank.rank(), 1, true, 0, 0, 0, true, rank.activity()));
    assertThat(job.events).isEmpty();
  }

  @Test
  void aHostThatDoesNotAnswerMayBeComputing() {
    for (int request = 1; request <= 30; request++) {
      job.timers.pass(1000);
      assertThat(job.ordersTo(B)).containsExactly(new Order.Sample(request));
      job.says(B, standing(request));
      job.timers.pass(5000);
    }
    assertThat(job.events).isEmpty();
  }

  @Test
  void aRankThatHasEndedDoesNotKeepTheOthersAlive() {
    job.says(A, new AgentEvent.Exited(new RankId(0, 0), 0, 0, AgentEvent.Progress.FINALIZED));
    for (int request = 1; request <= 11; request++) {
      job.timers.pass(1000);
      job.says(A, new AgentEvent.Sampled(request, List.of()));
      job.says(B, standing(request));
    }
    assertThat(job.state.exitCode()).isEqualTo(124);
  }

  @Test
  void aRankThatTheRecorderCannotSeeIsNamedOnce() {
    pass(30, _ -> new RankSample(new RankId(0, 0), 1, false, 0, 0, 0, true, Optional.empty()));
    assertThat(job.events).singleElement().asString().contains("can't see", "rank 0 on a");
  }

  private void pass(int count, IntFunction<RankSample> firstRankAt) {
    for (int i = 0; i < count; i++) {
      job.timers.pass(1000);
      seconds++;
      assertThat(job.ordersTo(A)).containsExactly(new Order.Sample(seconds));
      job.says(A, new AgentEvent.Sampled(seconds, List.of(firstRankAt.apply(seconds))));
      job.says(B, standing(seconds));
    }
  }

  private static AgentEvent standing(int request) {
    return new AgentEvent.Sampled(request, List.of(Samples.of(1, BARRIER), Samples.of(2, BARRIER)));
  }
}
