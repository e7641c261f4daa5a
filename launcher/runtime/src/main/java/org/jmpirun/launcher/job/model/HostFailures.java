package org.jmpirun.launcher.job.model;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.protocol.AgentEvent;

/** Collects the hosts that can't take part, to report them all at once and in order. */
public final class HostFailures {
  private static final int MOST_NAMES = 100;

  private final SortedMap<Integer, AgentEvent.Refused> failures = new TreeMap<>();
  private final List<String> hosts;

  public HostFailures(List<String> hosts) {
    this.hosts = hosts;
  }

  public void refused(int host, AgentEvent.Refused refusal) {
    failures.putIfAbsent(host, refusal);
  }

  public void failed(int host, String reason) {
    refused(host, new AgentEvent.Refused(ExitCode.LAUNCH_FAILED, reason));
  }

  public void lost(int host, String reason) {
    failed(host, "its agent was lost: " + reason + ".");
  }

  public boolean includes(int host) {
    return failures.containsKey(host);
  }

  /** Names every host that has failed so far. */
  public Optional<Refusal> refusal() {
    if (failures.isEmpty()) {
      return Optional.empty();
    }
    HostMessages reasons = new HostMessages();
    failures.forEach((host, refused) -> reasons.add(hosts.get(host), refused.reason()));
    List<String> lines = reasons.lines(MOST_NAMES);
    String heading = failures.size() + " of " + hosts.size() + " hosts cannot take part:\n  ";
    return Optional.of(
        new Refusal(
            failures.values().iterator().next().exitCode(),
            lines.size() == 1 ? lines.getFirst() : heading + String.join("\n  ", lines)));
  }
}
