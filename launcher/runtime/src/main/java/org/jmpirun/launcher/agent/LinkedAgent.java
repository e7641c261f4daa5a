package org.jmpirun.launcher.agent;

import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.EncodedMessage;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.Protocol;
import org.jmpirun.launcher.transport.Channel;
import org.jmpirun.launcher.transport.Link;

/**
 * An agent in a JVM of its own, which ends its ranks when it loses the head. The head may replace
 * them soon after, so the keeper stands in for an agent that is stopped or stuck.
 */
final class LinkedAgent implements Protocol.Peer<Order> {
  private final Link link;
  private final AgentRunner agent;
  private final Channel channel;
  private final Semaphore linkEnded = new Semaphore(0);
  private volatile Optional<Keeper> keeper = Optional.empty();
  private volatile boolean suspended;

  LinkedAgent(Channel channel) {
    this.channel = channel;
    link = Protocol.linkToHead(channel, this);
    agent = new AgentRunner(this::send, DirectOutput.NONE, this::leaseFrom);
  }

  void serve() {
    link.start();
    // A scheduler sends these to every process of a job, and they would end or confuse the JVM.
    Signal.FOR_RANKS.forEach(signal -> signal.handle(() -> {}));
    // Dying at once would have the keeper kill the ranks, with no time to save their work.
    Signal.INT.handle(() -> askToEnd(Signal.INT));
    Signal.TERM.handle(() -> askToEnd(Signal.TERM));
    agent.run();
    // LSF may end the whole job when one of its tasks exits, so the head says when.
    linkEnded.acquireUninterruptibly();
  }

  @Override
  public void received(Order order) {
    if (order instanceof Order.Suspend) {
      suspended = true;
      link.excuseSilenceWhile(HeadHostProbe.of(channel, System.getenv())::isUp);
      // Whatever stops the head may stop this agent too.
      keeper.ifPresent(Keeper::pauseLease);
    } else if (order instanceof Order.Resume) {
      suspended = false;
      link.excuseSilenceWhile(() -> false);
    }
    agent.post(order);
  }

  @Override
  public void inTouch() {
    // A renewal would end the pause, and a suspended head gives no cause for the next one.
    if (!suspended) {
      keeper.ifPresent(Keeper::renewLease);
    }
  }

  @Override
  public void lost(String reason) {
    keeper.ifPresent(Keeper::killRanks);
    agent.post(new Order.Abandon());
    linkEnded.release();
  }

  private void leaseFrom(Keeper started) {
    started.requireLease(link.silenceLimit(), link.beat());
    keeper = Optional.of(started);
  }

  private void askToEnd(Signal signal) {
    String reason = "its agent was told to end by " + Signal.describe(signal.number()) + ".";
    send(new AgentEvent.Refused(ExitCode.LAUNCH_FAILED, reason));
  }

  private void send(AgentEvent event) {
    EncodedMessage.of(event).sendOver(link);
  }
}
