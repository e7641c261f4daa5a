package org.jmpirun.launcher.bootstrap;

import java.util.List;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.transport.Channel;

/** A way to start agents on other hosts. */
public interface Bootstrap extends AutoCloseable {
  /** Whether this host is the head's own, whose agent runs in the head's JVM. */
  boolean isLocal(Host host);

  /**
   * Starts an agent on each host, in parallel, and returns at once. Within the time limit for
   * reaching hosts, each gets one call of {@code connected} or {@code failed}, from any thread.
   */
  void start(List<Host> remoteHosts, Listener listener);

  /** How agents were started, for the report. */
  String describe();

  /** Ends what was started on this side, in bounded time. */
  @Override
  void close();

  /** Hears how each host's start went, and owns the bootstrap's threads. */
  interface Listener extends ThreadOwner {
    void connected(Host host, Channel channel);

    /** The reason gives cause and cure without the host's name, so that alike hosts group. */
    void failed(Host host, String reason);
  }
}
