package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.agent.Agent;
import org.jmpirun.launcher.link.Channel;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.link.Link;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.link.Parcel;
import org.jspecify.annotations.Nullable;

/** The head's hold on one host's agent, in this JVM or behind a link. Events come on the loop. */
final class AgentHandle implements Link.Receiver<Event> {
  final String host;
  final int number;
  private final EventLoop loop;
  private Consumer<Event> listener = _ -> {};
  private @Nullable Consumer<Order> local;
  private @Nullable Link<Event> link;
  private boolean ready;
  private Event.@Nullable Lost loss;
  private boolean gone;

  AgentHandle(String host, int number, EventLoop loop) {
    this.number = number;
    this.host = host;
    this.loop = loop;
  }

  /** Encodes the order at most once. */
  static void sendAll(Collection<AgentHandle> agents, Order order) {
    Parcel parcel = null;
    for (AgentHandle agent : agents) {
      if (agent.local != null) {
        agent.local.accept(order);
      } else if (agent.link != null) {
        parcel = parcel == null ? Parcel.of(order) : parcel;
        agent.link.send(parcel);
      }
    }
  }

  void startHere() {
    local = Agent.startHere(this::received);
    ready = true;
  }

  void connect(Channel channel, Duration silenceLimit) {
    link = Link.toAgent(channel, number, silenceLimit, this);
    link.start();
  }

  void neverStarted(String reason) {
    gone = true;
    listener.accept(new Event.Refused(ExitCode.LAUNCH_FAILED, reason));
  }

  void send(Order order) {
    sendAll(List.of(this), order);
  }

  void awaitRoom() {
    if (link != null) {
      link.awaitRoom();
    }
  }

  /** A listener that comes after the agent was lost still hears of that. */
  void listen(Consumer<Event> listener) {
    this.listener = listener;
    Event earlier = loss;
    if (earlier != null) {
      loop.post(() -> listener.accept(earlier));
    }
  }

  /** Whether the agent has answered, and takes orders. */
  boolean isReady() {
    return ready && !gone;
  }

  /** Whether it has finished or was lost. */
  boolean isGone() {
    return gone;
  }

  void close() {
    if (link != null) {
      link.close();
    }
  }

  @Override
  public void opened() {
    loop.post(() -> ready = true);
  }

  @Override
  public void received(Event event) {
    loop.post(
        () -> {
          if (!gone) {
            loss = event instanceof Event.Lost lost ? lost : null;
            gone = loss != null || event instanceof Event.Finished;
            listener.accept(event);
          }
        });
  }

  @Override
  public void lost(String reason) {
    received(new Event.Lost(reason));
  }
}
