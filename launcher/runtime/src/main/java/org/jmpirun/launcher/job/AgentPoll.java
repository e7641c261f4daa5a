package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.link.Order;

/** Sends an order to every agent, and goes on when all have answered or time is up. */
final class AgentPoll {
  private final Set<AgentHandle> awaited = new HashSet<>();
  private final EventLoop loop;
  private final List<AgentHandle> agents;
  private final List<Runnable> next = new ArrayList<>();
  private int round;

  AgentPoll(EventLoop loop, List<AgentHandle> agents) {
    this.loop = loop;
    this.agents = agents;
  }

  /** While a call is under way, a second one shares its answers. */
  void call(Order order, Duration limit, Runnable then) {
    next.add(then);
    if (next.size() > 1) {
      return;
    }
    agents.stream().filter(AgentHandle::isReady).forEach(awaited::add);
    AgentHandle.sendAll(awaited, order);
    int thisRound = ++round;
    loop.after(
        awaited.isEmpty() ? Duration.ZERO : limit,
        () -> {
          if (round == thisRound) {
            end();
          }
        });
  }

  /** The agent has answered, or never will. */
  void answered(AgentHandle agent) {
    if (awaited.remove(agent) && awaited.isEmpty()) {
      end();
    }
  }

  void cancel() {
    next.clear();
    awaited.clear();
  }

  private void end() {
    List<Runnable> steps = List.copyOf(next);
    cancel();
    steps.forEach(Runnable::run);
  }
}
