package org.jmpirun.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.loop.ManualTimers;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.Plans;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.stacks.RankStack;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.wireup.ToHost;
import org.jmpirun.providers.fabric.PortCounters;
import org.junit.jupiter.api.Test;

/** Plays the head, and a host that only notes what is done to it. */
class AgentTest {
  private static final Order.Start START = Plans.start(RankMap.of(List.of("a"), new int[] {0}), 0);
  private static final Order.FilePiece PIECE = new Order.FilePiece("f", false, true, new byte[5]);
  private static final AgentEvent FINISHED =
      new AgentEvent.Finished(Optional.empty(), 0, List.of());

  private final ManualTimers timers = new ManualTimers();
  private final List<AgentEvent> head = new ArrayList<>();
  private final List<String> done = new ArrayList<>();
  private final Agent agent = new Agent(new NotedJob(), timers, head::add);
  private String failingStep = "";
  private boolean readerStalls;
  private Runnable drained = () -> {};

  @Test
  void aPieceIsAcknowledgedOnlyOnceItIsWritten() {
    agent.receive(PIECE);
    failingStep = "write";
    agent.receive(PIECE);
    agent.receive(PIECE);
    agent.receive(START);
    assertThat(head)
        .containsExactly(
            new AgentEvent.FileWritten(PIECE.cost()), new AgentEvent.Refused(125, "cannot write"));
    assertThat(done).containsExactly("write", "write");
  }

  @Test
  void aStopThatOvertakesTheStartPreventsIt() {
    agent.receive(new Order.Stop(Signal.TERM));
    agent.receive(new Order.Stop(Signal.KILL));
    agent.receive(START);
    assertThat(head).singleElement().isInstanceOf(AgentEvent.Refused.class);
    assertThat(done).isEmpty();
  }

  @Test
  void queriesThatOvertakeTheStartAreStillAnswered() {
    agent.receive(new Order.DumpStacks(4));
    agent.receive(new Order.Suspend(9));
    assertThat(head)
        .containsExactly(new AgentEvent.Stacks(4, List.of()), new AgentEvent.Suspended(9));
  }

  @Test
  void theRanksOfAStartThatFailedHalfwayCanBeStopped() {
    failingStep = "start";
    agent.receive(START);
    agent.receive(new Order.Stop(Signal.TERM));
    assertThat(head).containsExactly(new AgentEvent.Refused(125, "cannot start"));
    assertThat(done).containsExactly("start", "no more spawns", "TERM to worlds [0, 1]");
  }

  @Test
  void signalsReachTheRightRanks() {
    start();
    List.of(
            new Order.Suspend(1),
            new Order.Resume(),
            new Order.Relay(Signal.USR1),
            new Order.KillWorld(1))
        .forEach(agent::receive);
    assertThat(done)
        .containsExactly(
            "STOP to worlds [0, 1]",
            "CONT to worlds [0, 1]",
            "USR1 to worlds [0, 1]",
            "KILL to worlds [1]");
  }

  @Test
  void nativeRanksAreHeldForTheirStacksAndThenRunToHearTheSignal() {
    start();
    agent.receive(new Order.Hold());
    agent.receive(new Order.Stop(Signal.TERM));
    assertThat(done)
        .containsExactly(
            "STOP to worlds [0]",
            "no more spawns",
            "TERM to worlds [0, 1]",
            "CONT to worlds [0, 1]");
  }

  @Test
  void leftoversAreNotKilledWhileTheReaderKeepsThemFromWriting() {
    start();
    readerStalls = true;
    agent.receive(new Order.Finish(false));
    timers.pass(60_000);
    assertThat(done).isEmpty();
    readerStalls = false;
    timers.pass(1000);
    assertThat(done).containsExactly("kill leftovers");
  }

  @Test
  void leftoversGetHalfASecondAndTheLastOutputAsLongAsItTakes() {
    start();
    agent.receive(new Order.Finish(false));
    timers.pass(499);
    assertThat(done).isEmpty();
    timers.pass(60_000);
    assertThat(done).containsExactly("kill leftovers");
    assertThat(head).isEmpty();
    drained.run();
    assertThat(done).endsWith("close attempt", "close job");
    assertThat(head).containsExactly(FINISHED);
    assertThat(agent.isFinished()).isTrue();
  }

  @Test
  void aDaemonIsGivenTimeToDetachAndIsThenNamed() {
    start();
    agent.receive(new Order.Finish(true));
    drained.run();
    assertThat(head).isEmpty();
    timers.pass(500);
    drained.run();
    assertThat(head).containsExactly(new AgentEvent.Finished(Optional.empty(), 0, List.of("mps")));
  }

  @Test
  void anEndedAttemptLeavesTheJobOpenAndItsTimerSparesTheNext() {
    start();
    agent.receive(new Order.EndAttempt());
    drained.run();
    agent.receive(START);
    timers.pass(60_000);
    assertThat(done).containsExactly("close attempt", "start");
    assertThat(head).first().isInstanceOf(AgentEvent.AttemptEnded.class);
    assertThat(agent.isFinished()).isFalse();
  }

  @Test
  void anAbandonedJobDoesNotWaitForOutput() {
    start();
    agent.receive(new Order.Abandon());
    assertThat(done).containsExactly("close attempt", "close job");
    assertThat(head).containsExactly(FINISHED);
  }

  @Test
  void aDeadThreadCleansTheHostAndIsNamedEvenIfTheCleanUpFails() {
    start();
    failingStep = "close attempt";
    assertThatThrownBy(() -> agent.threadDied("pump", new IllegalStateException("a bug")))
        .hasMessage("cannot close attempt");
    assertThat(done).containsExactly("close attempt", "close job");
    assertThat(head).singleElement().asString().contains("Lost", "'pump'", "a bug");
    assertThat(agent.isFinished()).isTrue();
  }

  private void start() {
    agent.receive(START);
    assertThat(head).containsExactly(new AgentEvent.Started(List.of(42)));
    head.clear();
    done.clear();
  }

  private void note(String step) {
    done.add(step);
    if (step.equals(failingStep)) {
      throw Refusal.cannotLaunch("cannot " + step);
    }
  }

  private final class NotedJob implements Agent.JobResources {
    @Override
    public HostSurvey survey(SurveyRequest request) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void write(Order.FilePiece piece) {
      note("write");
    }

    @Override
    public Agent.AttemptResources prepareAttempt(Order.Start start) {
      return new NotedAttempt();
    }

    @Override
    public void close() {
      note("close job");
    }
  }

  private final class NotedAttempt implements Agent.AttemptResources {
    @Override
    public List<Integer> startRanks() {
      note("start");
      return List.of(42);
    }

    @Override
    public void signal(Signal signal, Predicate<RankId> chosen) {
      note(
          signal
              + " to worlds "
              + Stream.of(0, 1).filter(w -> chosen.test(new RankId(w, 0))).toList());
    }

    @Override
    public void refuseSpawns() {
      note("no more spawns");
    }

    @Override
    public void receiveWireup(ToHost message) {}

    @Override
    public void offerInput(Order.Input input) {}

    @Override
    public void addCredit(int amount) {}

    @Override
    public void dumpStacks(Consumer<List<RankStack>> consumer) {}

    @Override
    public boolean runsJvm(RankId rank) {
      return rank.world() == 1;
    }

    @Override
    public List<RankSample> sample() {
      return List.of();
    }

    @Override
    public void whenDrained(Runnable action) {
      drained = action;
    }

    @Override
    public boolean hasLeftovers() {
      return true;
    }

    @Override
    public List<String> killLeftovers(boolean spareDaemons) {
      note("kill leftovers");
      return spareDaemons ? List.of("mps") : List.of();
    }

    @Override
    public boolean isDelayedByReader() {
      return readerStalls;
    }

    @Override
    public long inputRead() {
      return 0;
    }

    @Override
    public Optional<PortCounters> portBytes() {
      return Optional.empty();
    }

    @Override
    public void close() {
      note("close attempt");
    }
  }
}
