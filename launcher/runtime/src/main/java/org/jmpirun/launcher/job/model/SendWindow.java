package org.jmpirun.launcher.job.model;

import java.util.BitSet;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.protocol.Order;

/**
 * Holds a sending thread to the pace of the slowest host, by counting what each has not yet
 * acknowledged. That bounds what waits in the link's queue and in the agent's heap.
 */
public final class SendWindow {
  private final Agents agents;
  private final long[] unacknowledged;
  private final BitSet dropped = new BitSet();

  public SendWindow(Agents agents) {
    this.agents = agents;
    unacknowledged = new long[agents.count()];
  }

  /** Sends to those of the hosts that have not been dropped. */
  public void send(BitSet hosts, Order order, int cost) {
    BitSet receivers;
    synchronized (this) {
      receivers = remaining(hosts);
      receivers.stream().forEach(host -> unacknowledged[host] += cost);
    }
    agents.send(receivers, order);
  }

  /** Waits until none of the hosts owes more than this, and returns whether any is left. */
  public synchronized boolean awaitAtMost(BitSet hosts, long owed) {
    hosts.stream()
        .forEach(
            host ->
                Threads.await(
                    this, () -> dropped.get(host) || unacknowledged[host] <= owed, Long.MAX_VALUE));
    return !remaining(hosts).isEmpty();
  }

  public synchronized void acknowledged(int host, int cost) {
    unacknowledged[host] -= cost;
    notifyAll();
  }

  /** The host is neither sent to nor waited for any more. */
  public synchronized void drop(int host) {
    dropped.set(host);
    notifyAll();
  }

  public synchronized void dropAll() {
    dropped.set(0, unacknowledged.length);
    notifyAll();
  }

  private BitSet remaining(BitSet hosts) {
    BitSet remaining = (BitSet) hosts.clone();
    remaining.andNot(dropped);
    return remaining;
  }
}
