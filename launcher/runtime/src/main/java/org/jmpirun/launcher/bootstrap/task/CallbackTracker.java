package org.jmpirun.launcher.bootstrap.task;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jmpirun.launcher.bootstrap.AgentCommand.StartError;
import org.jmpirun.launcher.bootstrap.Background;
import org.jmpirun.launcher.bootstrap.PendingHosts;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.bootstrap.callback.CallbackServer;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jmpirun.launcher.transport.Channel;

/** Tracks which hosts' agents have called back, reported a failure or timed out. */
final class CallbackTracker implements CallbackServer.Listener {
  private final PendingHosts pending;
  private final Map<Host, Host> bySchedulersName;
  private final HostIndex index;
  private final CallbackServer server;
  private final Duration limit;
  private final String prefix;
  private final StderrTail stderr;
  private final AtomicInteger renewals = new AtomicInteger();
  private final AtomicInteger absent;

  /**
   * @param bySchedulersName the awaited hosts, each under the scheduler's entry for it
   * @param prefix where jmpirun is expected on the hosts
   */
  CallbackTracker(
      PendingHosts pending,
      Map<Host, Host> bySchedulersName,
      CallbackServer server,
      Duration limit,
      String prefix) {
    this.pending = pending;
    this.bySchedulersName = bySchedulersName;
    this.server = server;
    this.limit = limit;
    this.prefix = prefix;
    stderr = new StderrTail(pending.threadOwner(), this::onStderrLine);
    index = new HostIndex(List.copyOf(bySchedulersName.keySet()), ThisHost.find());
    absent = new AtomicInteger(bySchedulersName.size());
  }

  /** Takes what the scheduler's program and its tasks print. */
  StderrTail stderr() {
    return stderr;
  }

  @Override
  public Optional<Consumer<Channel>> place(String hostName, InetAddress address) {
    return named(hostName)
        .or(() -> pending.awaited().stream().filter(host -> isAt(host, address)).findFirst())
        .map(host -> channel -> admit(host, channel));
  }

  /** As long as agents keep calling, the scheduler is at work. */
  void renewTimeLimit() {
    int renewal = renewals.incrementAndGet();
    Background.after(
        limit,
        pending.threadOwner(),
        () -> {
          if (renewals.get() == renewal) {
            giveUp(
                "no agent called back within " + limit.toSeconds() + " s",
                " and can reach the head (--iface), or raise --connect-timeout");
          }
        });
  }

  void giveUp(String cause, String furtherCures) {
    pending.failRest(
        "%s%s. Check that the host is up, has jmpirun in %s (--prefix)%s"
            .formatted(cause, stderr.quotedTail(), prefix, furtherCures));
    server.close();
  }

  private void admit(Host host, Channel channel) {
    if (!pending.connected(host, channel)) {
      Background.discard(channel.connection());
    } else if (absent.decrementAndGet() == 0) {
      server.close();
    } else {
      renewTimeLimit();
    }
  }

  /** Once the agents run, what they print tells of such things as a crash. */
  private void onStderrLine(String line) {
    if (absent.get() == 0 && !pending.isAbandoned()) {
      System.err.println("jmpirun: " + line);
    }
    StartError.in(line)
        .ifPresent(c -> named(c.host()).ifPresent(host -> pending.failed(host, c.reason())));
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
