package org.jmpirun.launcher.job.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.protocol.Order;

/**
 * Asks every active agent one thing, and goes on when all have answered or time is up. Each round
 * has its own request number, so that a late answer does not count towards the next.
 */
final class AgentQuery {
  private final JobState state;
  private final Agents agents;
  private final Timers timers;
  private final List<Runnable> waiting = new ArrayList<>();
  private BitSet awaited = new BitSet();
  private int request;

  AgentQuery(JobState state, Agents agents, Timers timers) {
    this.state = state;
    this.agents = agents;
    this.timers = timers;
  }

  /** While a round is under way, a second caller shares its answers. */
  void ask(IntFunction<Order> order, Duration limit, Runnable then) {
    waiting.add(then);
    if (waiting.size() > 1) {
      return;
    }
    int thisRequest = ++request;
    awaited = state.activeHosts();
    agents.send(awaited, order.apply(thisRequest));
    timers.after(
        awaited.isEmpty() ? Duration.ZERO : limit,
        () -> {
          if (request == thisRequest) {
            endRound();
          }
        });
  }

  /** The action takes the answer in, and runs only if the round still waits for it. */
  void answered(int host, int answeredRequest, Runnable accept) {
    if (answeredRequest == request && awaited.get(host)) {
      accept.run();
      hostLeft(host);
    }
  }

  void hostLeft(int host) {
    awaited.clear(host);
    if (awaited.isEmpty()) {
      endRound();
    }
  }

  boolean isUnderWay() {
    return !waiting.isEmpty();
  }

  void cancel() {
    waiting.clear();
    awaited.clear();
  }

  private void endRound() {
    List<Runnable> steps = List.copyOf(waiting);
    cancel();
    steps.forEach(Runnable::run);
  }
}
