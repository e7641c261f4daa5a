package org.jmpirun.launcher.job;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jmpirun.launcher.posix.ffi.QuitSignal;

/** What signals to the head do while a job runs. All of it happens on the loop. */
final class JobSignals implements AutoCloseable {
  private static final Duration SUSPEND_LIMIT = Duration.ofSeconds(2);

  private final EventLoop loop;
  private final List<AgentHandle> agents;
  private final AgentPoll suspension;

  private final List<Runnable> restorers = new ArrayList<>();

  JobSignals(EventLoop loop, List<AgentHandle> agents, Consumer<Signal> end, Runnable showStacks)
      throws IOException {
    this.loop = loop;
    this.agents = agents;
    suspension = new AgentPoll(loop, agents);
    if (QuitSignal.canBeCaught()) {
      restorers.add(new QuitSignal(() -> loop.post(showStacks))::close);
    }
    for (Signal signal : List.of(Signal.HUP, Signal.INT, Signal.TERM)) {
      on(signal, () -> end.accept(signal));
    }
    for (Signal signal : List.of(Signal.USR1, Signal.USR2)) {
      on(signal, () -> relay(signal));
    }
    on(Signal.TSTP, this::suspend);
    on(Signal.CONT, this::resume);
  }

  /** The agent's ranks are stopped, or it is gone. */
  void suspended(AgentHandle agent) {
    suspension.answered(agent);
  }

  @Override
  public void close() {
    suspension.cancel();
    restorers.forEach(Runnable::run);
  }

  private void on(Signal signal, Runnable action) {
    restorers.add(signal.handle(() -> loop.post(action)));
  }

  /** Ranks get STOP, since the kernel drops a TSTP to a group that has no shell above it. */
  private void suspend() {
    suspension.cancel();
    suspension.call(
        new Order.Relay(Signal.STOP), SUSPEND_LIMIT, () -> Processes.raise(Signal.STOP.number()));
  }

  private void resume() {
    suspension.cancel();
    relay(Signal.CONT);
  }

  private void relay(Signal signal) {
    AgentHandle.sendAll(agents, new Order.Relay(signal));
  }
}
