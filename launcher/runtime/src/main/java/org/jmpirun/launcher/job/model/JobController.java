package org.jmpirun.launcher.job.model;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.Exhaustion;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Seconds;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.RankSample;

/**
 * The head's logic for one job: what each agent's event, signal and time limit leads to. One thread
 * drives it, and it does no I/O itself.
 */
public final class JobController {
  private static final Duration SUSPEND_LIMIT = Duration.ofSeconds(2);

  private final JobState state;
  private final Agents agents;
  private final Timers timers;
  private final JobIo io;
  private final JobShutdown shutdown;
  private final Signal timeLimitSignal;
  private final Attempt attempt;
  private final JobInspector inspector;
  private final AgentQuery suspendQuery;
  private final HostMessages daemons = new HostMessages();
  private boolean interrupted;

  /** There is one start for each host, in the hosts' order. */
  public JobController(
      JobState state,
      List<Order.Start> starts,
      FailurePolicy policy,
      Agents agents,
      Timers timers,
      JobIo io) {
    this.state = state;
    this.agents = agents;
    this.timers = timers;
    this.io = io;
    timeLimitSignal = policy.rules().atTimeLimit();
    shutdown = new JobShutdown(state, agents, timers, io, this::stopRanks, policy.gracePeriod());
    attempt = new Attempt(state, starts, policy, agents, timers, io, shutdown::begin);
    inspector = new JobInspector(state, agents, timers);
    suspendQuery = new AgentQuery(state, agents, timers);
  }

  /** Every host has its files, or has failed. */
  public void filesSent() {
    attempt.start();
  }

  public void receive(int host, AgentEvent event) {
    switch (event) {
      case AgentEvent.Output output -> io.print(host, output);
      case AgentEvent.Wireup wireup -> attempt.wireup(host, wireup.message());
      case AgentEvent.InputTaken taken -> io.inputTaken(host, taken.open());
      case AgentEvent.FileWritten written -> io.fileWritten(host, written.cost());
      case AgentEvent.Started started -> attempt.hostStarted(host, started.pids());
      case AgentEvent.Notice notice -> attempt.notice(host, notice.text());
      case AgentEvent.CpusTaken taken -> attempt.cpusTaken(host, taken.share());
      case AgentEvent.Joined joined -> attempt.joined(joined.world());
      case AgentEvent.Aborted abort -> attempt.aborted(abort.rank(), abort.exitCode());
      case AgentEvent.Exited exit -> attempt.exited(exit);
      case AgentEvent.Profiled rank -> state.profiles().add(rank.profile());
      case AgentEvent.Suspended answer -> suspendQuery.answered(host, answer.request(), () -> {});
      case AgentEvent.Inspection seen -> inspector.receive(host, seen);
      case AgentEvent.Refused refusal -> {
        attempt.hostRefused(host, refusal);
        io.stopFeeding(host);
      }
      case AgentEvent.Lost lost -> {
        attempt.hostLost(host, lost.reason());
        hostLeft(host);
      }
      case AgentEvent.Finished finished -> hostFinished(host, finished);
      case AgentEvent.AttemptEnded ended -> hostFinished(host, ended.totals());
      case AgentEvent.Surveyed _ -> throw new IllegalStateException("a job asks for no survey");
    }
    if (attempt.isOver()) {
      shutdown.drain();
    }
  }

  /** A signal to the head. Any without a meaning of its own is passed to the ranks. */
  public void signal(Signal signal) {
    switch (signal) {
      case HUP, INT, TERM -> interrupt(signal, Signal.describe(signal.number()));
      case QUIT -> inspector.showStacks(() -> {});
      case TSTP -> {
        suspendQuery.cancel();
        suspendQuery.ask(Order.Suspend::new, SUSPEND_LIMIT, io::suspendHead);
      }
      case CONT -> {
        suspendQuery.cancel();
        agents.sendAll(new Order.Resume());
      }
      default -> relay(signal);
    }
  }

  /** Passes a signal to the ranks. */
  public void relay(Signal signal) {
    state.forbidRestartAfter(ExitCode.ofSignal(signal.number()));
    agents.sendAll(new Order.Relay(signal));
  }

  /** Something about the cluster that the user should know. */
  public void notice(String text) {
    state.notice(text);
  }

  /** Ends the job as SIGTERM does, for {@code jmpictl stop}. */
  public void stopOnRequest() {
    interrupt(Signal.TERM, "jmpictl stop");
  }

  public JobState state() {
    return state;
  }

  public JobInspector inspector() {
    return inspector;
  }

  /** Watches the ranks from now on. They must run under the recorder. */
  public void endIfHung(Duration limit) {
    new HangDetector(state, inspector, timers, limit, ranks -> hung(ranks, limit)).watch();
  }

  public void timeIsUp(Duration limit) {
    boolean started = state.hasReached(JobState.Phase.STARTING);
    EndCause cause =
        EndCause.now(
                ExitCode.TIME_LIMIT,
                "the job reached its time limit of "
                    + Seconds.of(limit)
                    + (started ? "" : " before its ranks could start")
                    + ". --timeout sets the limit.")
            .by(timeLimitSignal);
    state.endForGood(cause);
    if (started && !shutdown.hasBegun() && !state.ranks().allEnded()) {
      agents.sendAll(new Order.Hold());
      inspector.showStacks(() -> shutdown.hurry(cause));
    } else {
      shutdown.hurry(cause);
    }
  }

  /** Ends the job for a reason of the head's own, such as a full disk. */
  public void fail(EndCause cause) {
    state.endForGood(cause);
    shutdown.begin(cause);
  }

  /** Ends the job without waiting long for anything, since the dead thread may be what prints. */
  public void threadDied(String name, Throwable cause) {
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    String message =
        "internal error in the thread '" + name + "'. Please report it with this trace:\n";
    shutdown.hurry(
        EndCause.now(
            ExitCode.LAUNCH_FAILED,
            Exhaustion.explain(cause).orElse(message + trace.toString().strip())));
  }

  /** Whether the job has ended, and its last message has been written or given up on. */
  public boolean isComplete() {
    return shutdown.isComplete();
  }

  /** Whether the agents of a complete job wait for another attempt, and should be given one. */
  public boolean isToRestart() {
    return shutdown.isToRestart();
  }

  /** How long any further output may wait for its reader; empty for as long as it takes. */
  public Optional<Duration> outputLimit() {
    return shutdown.outputLimit();
  }

  private void hung(List<RankSample> ranks, Duration limit) {
    String message = "every rank has stood in one MPI call for " + Seconds.of(limit) + ".";
    EndCause cause = EndCause.now(ExitCode.TIME_LIMIT, message + " --hang-timeout sets the limit.");
    state.setCause(cause);
    state.publish(time -> new JobEvent.Hung(time, ranks));
    inspector.showStacks(() -> shutdown.begin(cause));
  }

  private void stopRanks(Signal signal) {
    attempt.stop(signal);
  }

  private void hostFinished(int host, AgentEvent.Finished finished) {
    String name = state.hostName(host);
    finished.portBytes().ifPresent(bytes -> state.portBytes().put(name, bytes));
    io.inputRead(finished.inputRead());
    if (!finished.daemons().isEmpty()) {
      daemons.add(
          name, "left running, since a rank detached it: " + String.join(", ", finished.daemons()));
    }
    hostLeft(host);
  }

  private void hostLeft(int host) {
    boolean last = state.hostLeft(host);
    io.stopFeeding(host);
    inspector.hostLeft(host, last);
    suspendQuery.hostLeft(host);
    if (last) {
      daemons.lines().forEach(state::notice);
      shutdown.allHostsLeft();
    }
  }

  /** A second interruption kills at once. */
  private void interrupt(Signal signal, String source) {
    if (interrupted) {
      attempt.kill();
    }
    interrupted = true;
    String message = "the job was ended by " + source + ".";
    shutdown.hurry(
        new EndCause(ExitCode.ofSignal(signal.number()), message, signal, Duration.ZERO));
  }
}
