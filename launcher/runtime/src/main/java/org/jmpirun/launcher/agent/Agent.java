package org.jmpirun.launcher.agent;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jmpirun.base.Exhaustion;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.stacks.RankStack;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.wireup.ToHost;
import org.jmpirun.providers.fabric.PortCounters;

/**
 * Decides what each of the head's orders means on this host, and what to answer. It runs on one
 * thread and does no I/O itself: that is left to the job's and the attempt's resources.
 */
final class Agent {
  /** What a job has on this host from the survey to its end: folders and files. */
  interface JobResources extends AutoCloseable {
    HostSurvey survey(SurveyRequest request);

    void write(Order.FilePiece piece);

    /** Starts no rank yet, so that those of a start that fails halfway can still be ended. */
    AttemptResources prepareAttempt(Order.Start start);

    @Override
    void close();
  }

  /** What one run of the ranks has on this host: processes, pipes and the wire-up. */
  interface AttemptResources extends AutoCloseable {
    /** Returns their process ids. */
    List<Integer> startRanks();

    void signal(Signal signal, Predicate<RankId> chosen);

    void refuseSpawns();

    void receiveWireup(ToHost message);

    void offerInput(Order.Input input);

    void addCredit(int amount);

    /** The consumer is called on another thread. */
    void dumpStacks(Consumer<List<RankStack>> consumer);

    boolean runsJvm(RankId rank);

    List<RankSample> sample();

    /** Runs the action, on the agent's thread, when the last output has been sent. */
    void whenDrained(Runnable action);

    /** Whether the ranks have left any process running. */
    boolean hasLeftovers();

    /**
     * Kills what the ranks left running, and stops waiting for pipes that are still open.
     *
     * @return the names of the daemons that were spared
     */
    List<String> killLeftovers(boolean spareDaemons);

    /** Whether output has lately had to wait for the job's reader. */
    boolean isDelayedByReader();

    long inputRead();

    Optional<PortCounters> portBytes();

    @Override
    void close();
  }

  /** The time that a rank's background processes, such as a {@code tee}, get to finish writing. */
  static final Duration LINGER = Duration.ofMillis(500);

  private final JobResources job;
  private final Timers timers;
  private final Consumer<AgentEvent> head;
  private Optional<AttemptResources> attempt = Optional.empty();
  private List<String> daemons = List.of();
  private boolean held;
  private boolean refused;
  private boolean finished;

  Agent(JobResources job, Timers timers, Consumer<AgentEvent> head) {
    this.job = job;
    this.timers = timers;
    this.head = head;
  }

  void receive(Order order) {
    try {
      obey(order);
    } catch (Refusal refusal) {
      refused = true;
      head.accept(new AgentEvent.Refused(refusal.exitCode(), refusal.getMessage()));
    }
  }

  /** Cleans up the host, and tells the head why. */
  void threadDied(String name, Throwable cause) {
    try {
      cleanUp();
    } finally {
      head.accept(
          new AgentEvent.Lost(Exhaustion.ofThread("its agent's thread '" + name + "'", cause)));
    }
  }

  /** Whether the host is clean, and the head has had the last event. */
  boolean isFinished() {
    return finished;
  }

  /** Small orders overtake the start. With no ranks to reach yet, most of them are dropped. */
  private void obey(Order order) {
    switch (order) {
      case Order.Survey survey ->
          head.accept(new AgentEvent.Surveyed(job.survey(survey.request())));
      case Order.FilePiece piece -> write(piece);
      case Order.Start start -> start(start);
      case Order.Wireup wireup -> attempt.ifPresent(ranks -> ranks.receiveWireup(wireup.message()));
      case Order.Input input -> attempt.ifPresent(ranks -> ranks.offerInput(input));
      case Order.Credit credit -> attempt.ifPresent(ranks -> ranks.addCredit(credit.amount()));
      case Order.Relay relay -> signalAll(relay.signal());
      case Order.Suspend suspend -> {
        // Not TSTP, since the kernel drops that for a group that has no shell above it.
        signalAll(Signal.STOP);
        head.accept(new AgentEvent.Suspended(suspend.request()));
      }
      case Order.Resume _ -> signalAll(Signal.CONT);
      case Order.Stop stop -> stop(stop.signal());
      case Order.KillWorld kill ->
          attempt.ifPresent(ranks -> ranks.signal(Signal.KILL, id -> id.world() == kill.world()));
      case Order.Hold _ -> {
        held = true;
        attempt.ifPresent(ranks -> ranks.signal(Signal.STOP, rank -> !ranks.runsJvm(rank)));
      }
      case Order.DumpStacks dump -> dumpStacks(dump.request());
      case Order.Sample sample ->
          head.accept(
              new AgentEvent.Sampled(
                  sample.request(), attempt.map(AttemptResources::sample).orElse(List.of())));
      case Order.Finish end ->
          attempt.ifPresentOrElse(
              ranks -> drain(ranks, end.spareDaemons(), this::finish), this::finish);
      case Order.EndAttempt _ ->
          attempt.ifPresentOrElse(ranks -> drain(ranks, false, this::endAttempt), this::endAttempt);
      case Order.Abandon _ -> finish();
    }
  }

  private void write(Order.FilePiece piece) {
    if (!refused) {
      job.write(piece);
      head.accept(new AgentEvent.FileWritten(piece.cost()));
    }
  }

  private void start(Order.Start start) {
    if (!refused) {
      AttemptResources ranks = job.prepareAttempt(start);
      attempt = Optional.of(ranks);
      head.accept(new AgentEvent.Started(ranks.startRanks()));
    }
  }

  private void signalAll(Signal signal) {
    attempt.ifPresent(ranks -> ranks.signal(signal, _ -> true));
  }

  private void stop(Signal signal) {
    if (attempt.isEmpty() && !refused) {
      throw Refusal.cannotLaunch("the job ended before its ranks started.");
    }
    attempt.ifPresent(AttemptResources::refuseSpawns);
    signalAll(signal);
    if (held) {
      signalAll(Signal.CONT);
    }
  }

  private void dumpStacks(int request) {
    attempt.ifPresentOrElse(
        ranks -> ranks.dumpStacks(stacks -> head.accept(new AgentEvent.Stacks(request, stacks))),
        () -> head.accept(new AgentEvent.Stacks(request, List.of())));
  }

  /** A daemon may not have detached itself yet, so any leftover is given the whole time. */
  private void drain(AttemptResources ranks, boolean spareDaemons, Runnable then) {
    boolean lingers = spareDaemons && ranks.hasLeftovers();
    if (!lingers) {
      ranks.whenDrained(then);
    }
    afterLinger(
        ranks,
        () -> {
          daemons = ranks.killLeftovers(spareDaemons);
          if (lingers) {
            ranks.whenDrained(then);
          }
        });
  }

  /** Time that a slow reader has taken does not count. */
  private void afterLinger(AttemptResources ranks, Runnable action) {
    timers.after(
        LINGER,
        () -> {
          if (!attempt.equals(Optional.of(ranks))) {
            return;
          }
          if (ranks.isDelayedByReader()) {
            afterLinger(ranks, action);
          } else {
            action.run();
          }
        });
  }

  private void finish() {
    AgentEvent last = totals();
    cleanUp();
    head.accept(last);
  }

  private void endAttempt() {
    AgentEvent last = new AgentEvent.AttemptEnded(totals());
    attempt.ifPresent(AttemptResources::close);
    attempt = Optional.empty();
    refused = false;
    head.accept(last);
  }

  private AgentEvent.Finished totals() {
    return new AgentEvent.Finished(
        attempt.flatMap(AttemptResources::portBytes),
        attempt.map(AttemptResources::inputRead).orElse(0L),
        daemons);
  }

  private void cleanUp() {
    if (!finished) {
      finished = true;
      try (JobResources _ = job;
          AttemptResources _ = attempt.orElse(null)) {
        attempt = Optional.empty();
      }
    }
  }
}
