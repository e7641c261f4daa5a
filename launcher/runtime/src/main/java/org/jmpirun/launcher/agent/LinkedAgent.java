package org.jmpirun.launcher.agent;

import java.util.concurrent.Semaphore;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.link.Channel;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.Link;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.link.Parcel;
import org.jmpirun.launcher.posix.Signal;

/** An agent in a JVM of its own, which ends its ranks when it loses the head. */
final class LinkedAgent implements Link.Receiver<Order> {
  private final Link<Order> link;
  private final Agent agent;
  private final Semaphore linkEnded = new Semaphore(0);

  LinkedAgent(Channel channel) {
    link = Link.toHead(channel, this);
    agent = new Agent(event -> link.send(Parcel.of(event)));
  }

  void serve() {
    link.start();
    // A scheduler sends these to every process of a job, and they would end or confuse the JVM.
    Signal.USR1.handle(() -> {});
    Signal.USR2.handle(() -> {});
    // Dying at once would have the keeper kill the ranks, with no time to save their work.
    Signal.INT.handle(() -> askToEnd(Signal.INT));
    Signal.TERM.handle(() -> askToEnd(Signal.TERM));
    agent.run();
    // LSF may end the whole job when one of its tasks exits, so the head says when.
    linkEnded.acquireUninterruptibly();
  }

  private void askToEnd(Signal signal) {
    String reason = "its agent was told to end by " + Signal.describe(signal.number()) + ".";
    link.send(Parcel.of(new Event.Refused(ExitCode.LAUNCH_FAILED, reason)));
  }

  @Override
  public void received(Order order) {
    if (order instanceof Order.Relay(Signal signal)) {
      link.expectSilence(signal == Signal.STOP);
    }
    agent.post(order);
  }

  @Override
  public void lost(String reason) {
    agent.post(new Order.Abandon());
    linkEnded.release();
  }
}
