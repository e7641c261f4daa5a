package org.jmpirun.launcher.bootstrap.task;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jmpirun.launcher.bootstrap.AgentCommand.Complaint;
import org.jmpirun.launcher.bootstrap.Background;
import org.jmpirun.launcher.bootstrap.PendingHosts;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.bootstrap.callback.CallbackServer;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jmpirun.launcher.link.Channel;

/** Ticks off a scheduler's hosts as their agents call, complain or stay away. */
final class CallbackTracker implements CallbackServer.Reception {
  private final PendingHosts arrivals;
  private final Map<Host, Host> bySchedulersName;
  private final HostIndex index;
  private final CallbackServer board;
  private final Duration limit;
  private final String prefix;
  private final StderrTail chatter = new StderrTail(this::hear);
  private final AtomicInteger renewals = new AtomicInteger();
  private final AtomicInteger absent;

  /**
   * @param bySchedulersName the awaited hosts, each under the scheduler's entry for it
   * @param prefix where jmpirun is expected on the hosts
   */
  CallbackTracker(
      PendingHosts arrivals,
      Map<Host, Host> bySchedulersName,
      CallbackServer board,
      Duration limit,
      String prefix) {
    this.arrivals = arrivals;
    this.bySchedulersName = bySchedulersName;
    this.board = board;
    this.limit = limit;
    this.prefix = prefix;
    index = new HostIndex(List.copyOf(bySchedulersName.keySet()), ThisHost.find());
    absent = new AtomicInteger(bySchedulersName.size());
  }

  /** Takes what the scheduler's program and its tasks print. */
  StderrTail chatter() {
    return chatter;
  }

  @Override
  public Optional<Consumer<Channel>> place(String hostName, InetAddress address) {
    return named(hostName)
        .or(() -> arrivals.awaited().stream().filter(host -> isAt(host, address)).findFirst())
        .map(host -> channel -> admit(host, channel));
  }

  /** As long as agents keep calling, the scheduler is at work. */
  void renewTimeLimit() {
    int renewal = renewals.incrementAndGet();
    Background.after(
        limit,
        () -> {
          if (renewals.get() == renewal) {
            giveUp(
                "no agent called back within " + limit.toSeconds() + " s",
                " and can reach the head (--iface), or raise --connect-timeout");
          }
        });
  }

  void giveUp(String cause, String furtherCures) {
    arrivals.failRest(
        "%s%s. Check that the host is up, has jmpirun in %s (--prefix)%s"
            .formatted(cause, chatter.lastWords(), prefix, furtherCures));
    board.close();
  }

  private void admit(Host host, Channel channel) {
    if (!arrivals.connected(host, channel)) {
      Background.discard(channel.connection());
    } else if (absent.decrementAndGet() == 0) {
      board.close();
    } else {
      renewTimeLimit();
    }
  }

  /** Once the agents run, what they print tells of such things as a crash. */
  private void hear(String line) {
    if (absent.get() == 0 && !arrivals.isAbandoned()) {
      System.err.println("jmpirun: " + line);
    }
    Complaint.in(line)
        .ifPresent(c -> named(c.host()).ifPresent(host -> arrivals.failed(host, c.reason())));
  }

  private Optional<Host> named(String hostName) {
    return index.find(hostName).map(bySchedulersName::get);
  }

  /** A scheduler may know a host by another name than its own, such as node1-ib. */
  private static boolean isAt(Host host, InetAddress address) {
    try {
      return List.of(InetAddress.getAllByName(host.name())).contains(address);
    } catch (UnknownHostException e) {
      return false;
    }
  }
}
