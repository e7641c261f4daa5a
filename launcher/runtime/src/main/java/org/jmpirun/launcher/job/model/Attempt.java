package org.jmpirun.launcher.job.model;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.wireup.Exchange;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.launcher.wireup.ToHost;

/**
 * One run of a job's ranks, from the order to start them until the last has ended. It reports
 * failures, and leaves what they mean for the job to its owner.
 */
final class Attempt {

  private static final int MOST_BUSY_HOSTS = 4;

  private final JobState state;
  private final RankStates ranks;
  private final List<Order.Start> starts;
  private final FailurePolicy policy;
  private final Agents agents;
  private final Timers timers;
  private final JobIo io;
  private final Consumer<EndCause> onFailure;
  private final Exchange exchange;
  private final RankFailures rankFailures;
  private final UlfmFailures outlived;
  private final HostFailures startFailures;
  private final BitSet startingHosts = new BitSet();
  private final HostMessages earlyNotices = new HostMessages();
  private int busyHosts;

  Attempt(
      JobState state,
      List<Order.Start> starts,
      FailurePolicy policy,
      Agents agents,
      Timers timers,
      JobIo io,
      Consumer<EndCause> onFailure) {
    this.state = state;
    this.starts = starts;
    this.policy = policy;
    this.agents = agents;
    this.timers = timers;
    this.io = io;
    this.onFailure = cause -> onFailure.accept(cause.by(policy.rules().afterFailure()));
    ranks = state.ranks();
    exchange = new Exchange(starts.getFirst().plan().world(), new WireupOutbox());
    rankFailures = new RankFailures(ranks.locations(), state.isRestartAllowed());
    outlived = new UlfmFailures(state, exchange);
    startFailures = new HostFailures(ranks.locations().hosts());
    startingHosts.set(0, starts.size());
  }

  /** Starts no rank if a host has failed already. */
  void start() {
    Optional<Refusal> refusal = startFailures.refusal();
    if (refusal.isPresent()) {
      onFailure.accept(EndCause.of(refusal.get()));
    } else if (state.advanceTo(JobState.Phase.STARTING)) {
      starts.forEach(start -> agents.send(start.plan().host(), start));
    }
  }

  /** Signals the ranks, and kills those that outlast the grace period. */
  void stop(Signal signal) {
    agents.sendAll(new Order.Stop(signal));
    timers.after(policy.gracePeriod(), this::kill);
  }

  /** Once all have ended, the order could only hit the next attempt. */
  void kill() {
    if (!state.hasReached(JobState.Phase.DRAINING)) {
      agents.sendAll(new Order.Stop(Signal.KILL));
    }
  }

  boolean isOver() {
    return startingHosts.isEmpty() && ranks.allEnded();
  }

  void hostStarted(int host, List<Integer> pids) {
    List<RankPlan> planned = starts.get(host).plan().ranks();
    for (int i = 0; i < planned.size(); i++) {
      ranks.started(new RankId(0, planned.get(i).rank()), pids.get(i));
    }
    startAnswered(host);
  }

  void hostRefused(int host, AgentEvent.Refused refusal) {
    if (startingHosts.get(host)) {
      ranks.giveUpOn(host);
      startFailures.refused(host, refusal);
      // An agent also refuses when the order to stop has overtaken the start.
      if (!state.hasReached(JobState.Phase.STOPPING)) {
        state.forbidRestart();
      }
      startAnswered(host);
    } else {
      state.leavingHosts().add(state.hostName(host));
      String message = state.hostName(host) + ": " + refusal.reason();
      onFailure.accept(EndCause.now(refusal.exitCode(), message));
    }
  }

  void hostLost(int host, String reason) {
    List<RankId> dead = ranks.giveUpOn(host);
    String message =
        "lost host " + state.hostName(host) + ": " + reason + ". Check the host and its network.";
    EndCause cause = EndCause.now(ExitCode.LAUNCH_FAILED, message);
    if (startingHosts.get(host)) {
      startFailures.lost(host, reason);
      if (state.restarts() == 0) {
        state.forbidRestart();
      }
      startAnswered(host);
    } else if (policy.ulfm()
        && rankFailures.hasJoined(0)
        && !state.hasReached(JobState.Phase.STOPPING)) {
      exchange.hostLost(host);
      outlived.outlive(dead, cause);
    } else {
      onFailure.accept(cause);
    }
  }

  /** Until all hosts have started their ranks, notices wait, so that alike ones are said once. */
  void notice(int host, String text) {
    if (startingHosts.isEmpty()) {
      state.notice(state.hostName(host) + ": " + text);
    } else {
      earlyNotices.add(state.hostName(host), text);
    }
  }

  /** Names only the first few hosts, since a shared cluster could send thousands of these. */
  void cpusTaken(int host, double share) {
    String loss = "other processes take " + Math.round(100 * share) + "% of the ranks' CPU time";
    busyHosts++;
    if (busyHosts == 1) {
      notice(
          host,
          (loss + ", which can slow a job many times over. See what runs there with top;")
              + " give jobs that share a host their own cores, with --allowed-cpus.");
    } else if (busyHosts <= MOST_BUSY_HOSTS) {
      notice(host, loss + (busyHosts < MOST_BUSY_HOSTS ? "." : ". No more such hosts are named."));
    }
  }

  void wireup(int host, ToHead message) {
    exchange.receive(host, message);
  }

  void joined(int world) {
    if (ranks.hasWorld(world)) {
      rankFailures.joined(world).ifPresent(onFailure);
    }
  }

  void aborted(RankId rank, int exitCode) {
    if (ranks.hasWorld(rank.world())) {
      onFailure.accept(rankFailures.aborted(rank, exitCode));
    }
  }

  void exited(AgentEvent.Exited exit) {
    if (ranks.hasWorld(exit.rank().world())) {
      ranks.exited(exit.rank(), exit.exitCode());
      if (exit.progress() == AgentEvent.Progress.FINALIZED) {
        outlived.finalized();
      }
      state.publish(time -> new JobEvent.RankExited(time, exit.rank(), exit.exitCode()));
      rankFailures
          .failureOf(exit)
          .filter(_ -> !policy.rules().excuses(exit))
          .ifPresent(cause -> rankFailed(exit, cause));
      rankFailures.deadlockAfter(exit).ifPresent(onFailure);
    }
  }

  private void rankFailed(AgentEvent.Exited exit, EndCause cause) {
    if (policy.ulfm() && exit.progress() == AgentEvent.Progress.IN_MPI) {
      outlived.outlive(List.of(exit.rank()), cause);
    } else if (!policy.keepGoing()) {
      onFailure.accept(cause);
    } else if (state.setCause(cause) && !ranks.allEnded()) {
      String text = cause.message() + " The others go on (--keep-going).";
      state.notice(text);
    }
  }

  private void startAnswered(int host) {
    startingHosts.clear(host);
    if (!startingHosts.isEmpty()) {
      return;
    }
    earlyNotices.lines().forEach(state::notice);
    Optional<Refusal> refusal = startFailures.refusal();
    if (refusal.isPresent()) {
      onFailure.accept(EndCause.of(refusal.get()));
    } else {
      ranks.locations().started(ranks.pids());
      state.advanceTo(JobState.Phase.RUNNING);
      state.publish(time -> new JobEvent.Started(time, ranks.pids()));
    }
    io.allowOutput();
  }

  private final class WireupOutbox implements Exchange.Outbox {
    @Override
    public void send(BitSet hosts, ToHost message) {
      agents.send(hosts, new Order.Wireup(message));
    }

    @Override
    public void log(String text) {
      state.publish(time -> new JobEvent.LibraryMessage(time, text));
    }

    @Override
    public void worldAdded(int world, RankMap map) {
      ranks.addWorld(world, map);
    }

    @Override
    public void worldFailed(int world) {
      ranks.removeWorld(world);
      agents.sendAll(new Order.KillWorld(world));
    }
  }
}
