package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.posix.Signal;
import org.jspecify.annotations.Nullable;

/**
 * Brings a job to its end. The first cause gives the exit code. Ranks get a signal, then SIGKILL;
 * then the hosts clean up, and the last output is printed, however long its reader takes. Only a
 * signal or the time limit cuts that last wait short.
 */
final class Ending {
  private static final Duration GRACE = Duration.ofSeconds(3);

  /** A rank that outlasts SIGKILL by this long is stuck in the kernel. */
  private static final Duration DEATH_LIMIT = Duration.ofSeconds(10);

  private static final Duration LAST_OUTPUT_LIMIT = Duration.ofSeconds(1);

  private final EventLoop loop;
  private final List<AgentHandle> agents;
  private final Printer printer;
  private final BitSet busyHosts = new BitSet();
  private @Nullable Outcome outcome;
  private boolean signalled;
  private boolean interrupted;
  private boolean hurried;
  private boolean finishing;
  private boolean complete;
  private boolean announced;

  Ending(EventLoop loop, List<AgentHandle> agents, Printer printer) {
    this.loop = loop;
    this.agents = agents;
    this.printer = printer;
    busyHosts.set(0, agents.size());
  }

  /** Records a cause without acting on it, and says whether it is the first. */
  boolean settle(Outcome cause) {
    if (outcome != null) {
      return false;
    }
    outcome = cause;
    return true;
  }

  void begin(Outcome cause) {
    if (settle(cause)) {
      loop.after(cause.patience(), () -> signal(cause.signal()));
    }
  }

  /** Ends the job in bounded time, even if nobody reads its output. */
  void hurry(Outcome cause) {
    settle(cause);
    signal(cause.signal());
    hurried = true;
    loop.after(finishing ? LAST_OUTPUT_LIMIT : GRACE.plus(LAST_OUTPUT_LIMIT), this::stopWaiting);
  }

  /** A second interruption kills at once. */
  void interrupt(Outcome cause) {
    if (interrupted) {
      AgentHandle.sendAll(agents, new Order.Stop(Signal.KILL));
    }
    interrupted = true;
    hurry(cause);
  }

  /** The ranks have ended. */
  void finish() {
    if (!finishing) {
      finishing = true;
      AgentHandle.sendAll(agents, new Order.Finish());
    }
  }

  void hostIsDone(int host) {
    busyHosts.clear(host);
    if (busyHosts.isEmpty()) {
      printer.close(() -> loop.post(() -> complete = true));
    }
  }

  /** How long any last words may wait for their reader; empty for as long as it takes. */
  Optional<Duration> outputLimit() {
    return hurried ? Optional.of(LAST_OUTPUT_LIMIT) : Optional.empty();
  }

  boolean isComplete() {
    return complete;
  }

  /** Prints the cause, as the job's last words, and returns the exit code. */
  int announce(Messenger messenger) {
    Outcome first = outcome;
    if (first != null && !first.cause().isEmpty()) {
      messenger.say(first.cause());
    }
    messenger.close(() -> loop.post(() -> announced = true));
    if (hurried) {
      loop.after(LAST_OUTPUT_LIMIT, this::stopWaiting);
    }
    loop.runUntil(() -> announced);
    return first == null ? ExitCode.SUCCESS : first.exitCode();
  }

  private void stopWaiting() {
    announced = complete;
    complete = true;
  }

  private void signal(Signal signal) {
    if (signalled || finishing) {
      return;
    }
    signalled = true;
    AgentHandle.sendAll(agents, new Order.Stop(signal));
    loop.after(GRACE, () -> AgentHandle.sendAll(agents, new Order.Stop(Signal.KILL)));
    loop.after(
        GRACE.plus(DEATH_LIMIT),
        () -> {
          if (!finishing) {
            stopWaiting();
          }
        });
  }
}
