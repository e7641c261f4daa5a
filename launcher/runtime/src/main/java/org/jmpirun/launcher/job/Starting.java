package org.jmpirun.launcher.job;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Secrets;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Limit;

/** Tells the hosts to start their ranks, and collects what each makes of that. */
final class Starting {
  final int[] pidOfRank;
  final HostFailures failures;
  final HostMessages notices = new HostMessages();
  private final List<AgentHandle> agents;
  private final List<HostPlan> plans;
  private final BitSet awaited = new BitSet();

  Starting(List<AgentHandle> agents, List<HostPlan> plans) {
    this.agents = agents;
    this.plans = plans.stream().sorted((one, other) -> one.host() - other.host()).toList();
    pidOfRank = new int[plans.getFirst().world().size()];
    failures = new HostFailures(agents.size());
    awaited.set(0, agents.size());
  }

  void begin(JobSettings settings, StdinForwarder stdin) {
    String secret = Secrets.create();
    Map<Limit, Long> limits = new EnumMap<>(Limit.class);
    for (Limit limit : Limit.values()) {
      limits.put(limit, limit.get());
    }
    boolean terminal = settings.files().stdout().isEmpty() && Descriptor.STDOUT.isTerminal();
    for (HostPlan plan : plans) {
      AgentHandle agent = agents.get(plan.host());
      List<Integer> readers = new ArrayList<>();
      for (RankPlan rank : plan.ranks()) {
        if (settings.stdin().includes(rank.rank())) {
          readers.add(rank.rank());
          stdin.addTaker(agent);
        }
      }
      agent.send(
          new Order.Start(plan, secret, limits, readers, terminal, settings.countPortBytes()));
    }
  }

  boolean awaits(int host) {
    return awaited.get(host);
  }

  /** Takes a host's answer, and returns whether it was the last. */
  boolean answered(int host, Event answer) {
    awaited.clear(host);
    if (answer instanceof Event.Started(List<Integer> pids)) {
      List<RankPlan> ranks = plans.get(host).ranks();
      for (int i = 0; i < ranks.size(); i++) {
        pidOfRank[ranks.get(i).rank()] = pids.get(i);
      }
    } else {
      failures.add(agents.get(host), answer);
    }
    return awaited.isEmpty();
  }
}
