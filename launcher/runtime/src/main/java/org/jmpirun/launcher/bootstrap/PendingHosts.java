package org.jmpirun.launcher.bootstrap;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.transport.Channel;

/** Gives each host exactly one outcome, and shows on a terminal which hosts are still awaited. */
public final class PendingHosts {
  private static final Duration SILENT_AT_FIRST = Duration.ofSeconds(2);
  private static final Duration REFRESH = Duration.ofMillis(250);
  private static final String CLEAR_LINE = "\r\033[K";
  private static final int PROGRESS_WIDTH = 79;

  private final Bootstrap.Listener listener;
  private final Map<String, Host> awaited = new LinkedHashMap<>();
  private final int total;
  private boolean progressShown;
  private volatile boolean abandoned;

  public PendingHosts(List<Host> hosts, Bootstrap.Listener listener) {
    this.listener = listener;
    hosts.forEach(host -> awaited.put(host.name(), host));
    total = hosts.size();
    if (Descriptor.STDERR.isTerminal()) {
      Background.after(SILENT_AT_FIRST, listener, this::showProgress);
    }
  }

  /** Owns every thread that works for these hosts. */
  public ThreadOwner threadOwner() {
    return listener;
  }

  /** Returns false, and tells nobody, if the host has its outcome already. */
  public boolean connected(Host host, Channel channel) {
    boolean first = settle(host);
    if (first) {
      listener.connected(host, channel);
    }
    return first;
  }

  public boolean failed(Host host, String reason) {
    boolean first = settle(host);
    if (first) {
      listener.failed(host, reason);
    }
    return first;
  }

  public void failRest(String reason) {
    awaited().forEach(host -> failed(host, reason));
  }

  /** The job is over, so nobody wants the remaining outcomes. */
  public void abandon() {
    abandoned = true;
    awaited().forEach(this::settle);
  }

  public boolean isAbandoned() {
    return abandoned;
  }

  /** Whether every host has its outcome. */
  public synchronized boolean isSettled() {
    return awaited.isEmpty();
  }

  public synchronized boolean isAwaited(Host host) {
    return awaited.containsKey(host.name());
  }

  public synchronized List<Host> awaited() {
    return List.copyOf(awaited.values());
  }

  private synchronized boolean settle(Host host) {
    boolean first = awaited.remove(host.name()) != null;
    if (first && awaited.isEmpty() && progressShown) {
      System.err.print(CLEAR_LINE);
    }
    return first;
  }

  private synchronized void showProgress() {
    if (!awaited.isEmpty()) {
      String names = HostMessages.names(List.copyOf(awaited.keySet()));
      String line =
          "jmpirun: %d of %d hosts have answered; waiting for %s"
              .formatted(total - awaited.size(), total, names);
      System.err.print(CLEAR_LINE + line.substring(0, Math.min(line.length(), PROGRESS_WIDTH)));
      progressShown = true;
      Background.after(REFRESH, listener, this::showProgress);
    }
  }
}
