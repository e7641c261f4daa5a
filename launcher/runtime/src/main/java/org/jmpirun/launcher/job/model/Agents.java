package org.jmpirun.launcher.job.model;

import java.util.BitSet;
import org.jmpirun.launcher.protocol.Order;

/** The agents that run a job, numbered as the hosts of its world. Any thread may send. */
public interface Agents {
  int count();

  /** Whether a host that is not yet lost has missed a heartbeat. */
  boolean anySilent();

  /** Encodes the order once for all these hosts. */
  void send(BitSet hosts, Order order);

  default void send(int host, Order order) {
    BitSet hosts = new BitSet();
    hosts.set(host);
    send(hosts, order);
  }

  default void sendAll(Order order) {
    BitSet hosts = new BitSet();
    hosts.set(0, count());
    send(hosts, order);
  }
}
