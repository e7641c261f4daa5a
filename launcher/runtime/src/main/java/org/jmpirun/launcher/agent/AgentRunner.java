package org.jmpirun.launcher.agent;

import java.util.function.Consumer;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.posix.ChildProcesses;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.transport.Channel;
import org.jmpirun.launcher.wireup.HostWireup;

/** Gives an {@link Agent} its thread and the real host to work on. */
public final class AgentRunner implements ThreadOwner {
  private final EventLoop loop = new EventLoop();
  private final Agent agent;

  /** The second consumer gets the keeper as soon as there is one. */
  AgentRunner(Consumer<AgentEvent> head, DirectOutput direct, Consumer<Keeper> onKeeper) {
    agent = new Agent(new HostJob(loop, this, head, direct, onKeeper), loop, head);
  }

  /** Serves the head at the channel's other end. When it returns, the host is clean. */
  public static void serve(Channel channel) {
    Threads.start("warm-up", AgentRunner::warmUp);
    new LinkedAgent(channel).serve();
  }

  /** Starts an agent in the head's own JVM, and returns what takes its orders. */
  public static Consumer<Order> startHere(Consumer<AgentEvent> head, DirectOutput direct) {
    AgentRunner runner = new AgentRunner(head, direct, _ -> {});
    Threads.start("agent", runner::run);
    return runner::post;
  }

  /**
   * Links the native functions that a launch needs, which takes longer than reading options. Nobody
   * waits for this, and whatever fails here fails again where it is needed.
   */
  public static void warmUp() {
    HostWireup.warmUp();
    ChildProcesses.warmUp();
  }

  @Override
  public void threadDied(String name, Throwable cause) {
    loop.post(() -> agent.threadDied(name, cause));
  }

  void post(Order order) {
    loop.post(() -> agent.receive(order));
  }

  void run() {
    ThreadOwner self = agent::threadDied;
    self.guard("agent", () -> loop.runUntil(agent::isFinished)).run();
  }
}
