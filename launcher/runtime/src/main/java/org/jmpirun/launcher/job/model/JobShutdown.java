package org.jmpirun.launcher.job.model;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.job.model.JobState.Phase;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.Order;

/**
 * Brings a job to its end. The first cause gives the exit code. Ranks get a signal, then SIGKILL;
 * then the hosts clean up, and the last output is printed, however long its reader takes. Only
 * {@link #hurry} cuts that last wait short.
 */
final class JobShutdown {
  /** A rank that outlasts SIGKILL by this long is stuck in the kernel. */
  private static final Duration DEATH_LIMIT = Duration.ofSeconds(10);

  private static final Duration LAST_OUTPUT_LIMIT = Duration.ofSeconds(1);

  private final JobState state;
  private final Agents agents;
  private final Timers timers;
  private final JobIo io;
  private final Consumer<Signal> stopRanks;
  private final Duration gracePeriod;
  private boolean begun;
  private boolean hurried;
  private boolean complete;
  private boolean agentsStay;

  JobShutdown(
      JobState state,
      Agents agents,
      Timers timers,
      JobIo io,
      Consumer<Signal> stopRanks,
      Duration gracePeriod) {
    this.gracePeriod = gracePeriod;
    this.state = state;
    this.agents = agents;
    this.timers = timers;
    this.io = io;
    this.stopRanks = stopRanks;
  }

  void begin(EndCause cause) {
    state.setCause(cause);
    if (!begun) {
      begun = true;
      timers.after(cause.delay(), () -> stop(cause.signal()));
    }
  }

  /** Whether the ranks are being ended, or soon will be. */
  boolean hasBegun() {
    return begun || hurried;
  }

  /** Ends the job in bounded time, even if nobody reads its output. */
  void hurry(EndCause cause) {
    state.endForGood(cause);
    stop(cause.signal());
    hurried = true;
    if (state.hasReached(Phase.ENDED)) {
      timers.after(LAST_OUTPUT_LIMIT, () -> complete = true);
    } else if (state.hasReached(Phase.DRAINING)) {
      timers.after(LAST_OUTPUT_LIMIT, this::end);
    } else {
      timers.after(gracePeriod.plus(LAST_OUTPUT_LIMIT), this::end);
    }
  }

  /** No rank runs any more. */
  void drain() {
    if (state.advanceTo(Phase.DRAINING)) {
      agentsStay = state.callsForRestart();
      agents.sendAll(
          agentsStay
              ? new Order.EndAttempt()
              : new Order.Finish(state.exitCode() == ExitCode.SUCCESS));
    }
  }

  void allHostsLeft() {
    io.flushOutput(this::end);
  }

  boolean isComplete() {
    return complete;
  }

  boolean isToRestart() {
    return agentsStay && state.callsForRestart();
  }

  Optional<Duration> outputLimit() {
    return hurried ? Optional.of(LAST_OUTPUT_LIMIT) : Optional.empty();
  }

  private void stop(Signal signal) {
    if (!state.hasReached(Phase.STARTING)) {
      drain();
    } else if (state.advanceTo(Phase.STOPPING)) {
      stopRanks.accept(signal);
      timers.after(gracePeriod.plus(DEATH_LIMIT), () -> giveUpOnRanks(false));
    }
  }

  /**
   * When a host dies, its peers' ranks often fail long before it counts as lost. A restart waits
   * until it does, or until it is back and has had the time to end its ranks.
   */
  private void giveUpOnRanks(boolean wasSilent) {
    if (state.hasReached(Phase.DRAINING)) {
      return;
    }
    boolean silent = agents.anySilent();
    if (state.callsForRestart() && (silent || wasSilent)) {
      timers.after(DEATH_LIMIT, () -> giveUpOnRanks(silent));
    } else {
      end();
    }
  }

  private void end() {
    if (state.advanceTo(Phase.ENDED)) {
      io.flushMessages(() -> complete = true);
      if (hurried) {
        timers.after(LAST_OUTPUT_LIMIT, () -> complete = true);
      }
    }
  }
}
