package org.jmpirun.launcher.bootstrap.task;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jmpirun.launcher.bootstrap.AgentCommand;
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
  private final AgentCommand command;
  private final Consumer<List<Host>> sendAgent;

  /** What each host's latest call prints. */
  private final Map<Host, StderrTail> outputs = new ConcurrentHashMap<>();

  /** Hosts that have said that they lack jmpirun, and have not been called again. */
  private final Set<Host> lacking = ConcurrentHashMap.newKeySet();

  private final AtomicBoolean agentSent = new AtomicBoolean();
  private final AtomicInteger renewals = new AtomicInteger();
  private final AtomicInteger unconnected;

  /**
   * @param bySchedulersName the awaited hosts, each under the scheduler's entry for it
   * @param sendAgent is told once, when all of the hosts that are still awaited lack jmpirun
   */
  CallbackTracker(
      PendingHosts pending,
      Map<Host, Host> bySchedulersName,
      CallbackServer server,
      Duration limit,
      AgentCommand command,
      Consumer<List<Host>> sendAgent) {
    this.pending = pending;
    this.bySchedulersName = bySchedulersName;
    this.server = server;
    this.limit = limit;
    this.command = command;
    this.sendAgent = sendAgent;
    index = new HostIndex(List.copyOf(bySchedulersName.keySet()), ThisHost.find());
    unconnected = new AtomicInteger(bySchedulersName.size());
  }

  /** Takes what the call for these hosts, and its tasks, print. */
  StderrTail follow(List<String> hosts) {
    StderrTail output = new StderrTail(pending.threadOwner(), this::onStderrLine);
    for (String name : hosts) {
      Host host = named(name).orElseThrow();
      outputs.put(host, output);
      lacking.remove(host);
    }
    return output;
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
            String cause = "no agent called back within " + limit.toSeconds() + " s";
            String cure =
                "Check that the host is up and can reach the head (--iface), or raise"
                    + " --connect-timeout";
            pending.awaited().stream()
                .filter(host -> !lacking.contains(host))
                .toList()
                .forEach(host -> fail(host, cause + quotedTail(host) + ". " + cure));
          }
        });
  }

  /** The call for these hosts has ended, so those that have not called back never will. */
  void ended(List<String> hosts, StderrTail output, String program, int exitCode) {
    String cause = program + " ended with code " + exitCode + " before an agent called back";
    String said = output.quotedTail();
    for (String name : hosts) {
      Host host = named(name).orElseThrow();
      if (lacking.contains(host) || !output.equals(outputs.get(host))) {
        continue;
      }
      // Under PBS, the code is all that we hear of a task.
      if (exitCode == 0 && command.maySend()) {
        lacksJmpirun(host);
      } else {
        fail(host, cause + said + ". " + cure(said));
      }
    }
  }

  private void lacksJmpirun(Host host) {
    if (agentSent.get()) {
      fail(
          host,
          "jmpirun is not installed in %s, and the host does not see the head's copy of it."
                  .formatted(command.prefix())
              + " Install it there, or set XDG_CACHE_HOME to a folder that all hosts share");
    } else if (pending.isAwaited(host)) {
      lacking.add(host);
      proceed();
    }
  }

  /** Under PBS, what a task prints goes to the job's files and not to us. */
  private String cure(String said) {
    String prefix = command.prefix();
    String installation = "that the host has jmpirun in " + prefix + " (--prefix), and can run it";
    if (said.isEmpty()) {
      return "The job's error file may say why. Check " + installation;
    }
    return said.contains(prefix)
        ? "Check " + installation
        : "Check the job's request and its hosts, or use --bootstrap ssh";
  }

  private String quotedTail(Host host) {
    return Optional.ofNullable(outputs.get(host)).map(StderrTail::quotedTail).orElse("");
  }

  private void fail(Host host, String reason) {
    if (pending.failed(host, reason)) {
      proceed();
    }
  }

  private void admit(Host host, Channel channel) {
    if (!pending.connected(host, channel)) {
      Background.discard(channel.connection());
      return;
    }
    unconnected.decrementAndGet();
    renewTimeLimit();
    proceed();
  }

  private void proceed() {
    if (pending.isSettled()) {
      server.close();
    } else if (!lacking.isEmpty()) {
      List<Host> awaited = pending.awaited();
      if (lacking.containsAll(awaited) && !agentSent.getAndSet(true)) {
        sendAgent.accept(
            bySchedulersName.keySet().stream()
                .filter(known -> lacking.contains(bySchedulersName.get(known)))
                .toList());
      }
    }
  }

  /** Once the agents run, what they print tells of such things as a crash. */
  private void onStderrLine(String line) {
    if (unconnected.get() == 0 && !pending.isAbandoned()) {
      System.err.println("jmpirun: " + line);
    }
    StartError.in(line)
        .ifPresent(error -> named(error.host()).ifPresent(host -> onError(host, error.reason())));
  }

  private void onError(Host host, String reason) {
    if (reason.equals(AgentCommand.ABSENT)) {
      lacksJmpirun(host);
    } else {
      fail(host, reason);
    }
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
