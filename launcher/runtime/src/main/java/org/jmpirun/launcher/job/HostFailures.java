package org.jmpirun.launcher.job;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.link.Event;

/** Collects the hosts that can't take part, to report them all at once and in order. */
final class HostFailures {
  private static final int MOST_NAMES = 100;

  private final SortedMap<AgentHandle, Event.Refused> failures =
      new TreeMap<>((one, other) -> Integer.compare(one.number, other.number));
  private final int allHosts;

  HostFailures(int allHosts) {
    this.allHosts = allHosts;
  }

  void add(AgentHandle agent, Event event) {
    failures.put(
        agent,
        switch (event) {
          case Event.Refused refused -> refused;
          case Event.Lost(String reason) -> failure("its agent was lost: " + reason + ".");
          default -> failure("its agent answered out of turn.");
        });
  }

  boolean includes(AgentHandle agent) {
    return failures.containsKey(agent);
  }

  boolean isEmpty() {
    return failures.isEmpty();
  }

  Refusal refusal() {
    HostMessages reasons = new HostMessages();
    failures.forEach((agent, refused) -> reasons.add(agent.host, refused.reason()));
    List<String> lines = reasons.lines(MOST_NAMES);
    String heading = failures.size() + " of " + allHosts + " hosts cannot take part:\n  ";
    return new Refusal(
        failures.values().iterator().next().exitCode(),
        lines.size() == 1 ? lines.getFirst() : heading + String.join("\n  ", lines));
  }

  void throwIfAny() {
    if (!isEmpty()) {
      throw refusal();
    }
  }

  private static Event.Refused failure(String reason) {
    return new Event.Refused(ExitCode.LAUNCH_FAILED, reason);
  }
}
