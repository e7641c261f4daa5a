package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.launcher.agent.AgentRunner;
import org.jmpirun.launcher.agent.DirectOutput;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.EncodedMessage;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.Protocol;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.transport.Channel;
import org.jmpirun.launcher.transport.Link;
import org.jspecify.annotations.Nullable;

/** The head's hold on one host's agent, in this JVM or behind a link. Events come on the loop. */
final class AgentHandle implements Protocol.Peer<AgentEvent> {
  /** For an agent or its keeper to kill the ranks once it has seen the connection close. */
  private static final Duration TIME_TO_KILL = Duration.ofSeconds(2);

  /**
   * A loaded agent counts its limit more slowly than we do, and its keeper waits a little longer.
   */
  private static final int MOST_BEATS_LATE = 6;

  private static final Duration JITTER = Duration.ofSeconds(1);

  final String host;
  final int number;
  private final EventLoop loop;
  private final SilentHosts silentHosts;
  private Consumer<AgentEvent> listener = _ -> {};
  private volatile DirectOutput direct = DirectOutput.NONE;
  private @Nullable Consumer<Order> local;
  private @Nullable Link link;
  private @Nullable HostSurvey survey;
  private AgentEvent.@Nullable Lost loss;
  private Duration silenceAtLoss = Duration.ZERO;
  private boolean ready;
  private boolean gone;

  AgentHandle(String host, int number, EventLoop loop, SilentHosts silentHosts) {
    this.host = host;
    this.number = number;
    this.loop = loop;
    this.silentHosts = silentHosts;
  }

  /** Encodes the order at most once. */
  static void sendAll(Collection<AgentHandle> agents, Order order) {
    EncodedMessage encoded = null;
    for (AgentHandle agent : agents) {
      if (agent.local != null) {
        agent.local.accept(order);
      } else if (agent.link != null) {
        encoded = encoded == null ? EncodedMessage.of(order) : encoded;
        encoded.sendOver(agent.link);
      }
    }
  }

  void startHere() {
    local = AgentRunner.startHere(this::received, (stream, lines) -> direct.print(stream, lines));
    ready = true;
  }

  void connect(Channel channel, Duration silenceLimit) {
    link = Protocol.linkToAgent(channel, number, silenceLimit, this);
    link.start();
  }

  /** A listener that comes after the agent was lost still hears of that. */
  void listen(Consumer<AgentEvent> listener) {
    this.listener = listener;
    AgentEvent earlier = loss;
    if (earlier != null) {
      loop.post(() -> listener.accept(earlier));
    }
  }

  /** Has no effect on an agent behind a link. */
  void printTo(DirectOutput direct) {
    this.direct = direct;
  }

  boolean isLocal() {
    return local != null;
  }

  void surveyed(HostSurvey survey) {
    this.survey = survey;
  }

  Optional<HostSurvey> survey() {
    return Optional.ofNullable(survey);
  }

  /** Whether the agent has answered and takes orders, having neither finished nor been lost. */
  boolean isReady() {
    return ready && !gone;
  }

  /** Whether it has missed a heartbeat, and may yet come back. */
  boolean isSilent() {
    return isReady() && link != null && link.silence().compareTo(link.beat().plus(JITTER)) > 0;
  }

  /**
   * How much longer the ranks of a lost agent may run. If heartbeats came up to the end, the
   * network worked, and that host saw the connection close too, at the latest when it sent its next
   * one. Otherwise it may be cut off, and then it ends its ranks when its own time limit has
   * passed. If it is stopped, its keeper does.
   */
  Duration untilRanksAreDead() {
    if (link == null || loss == null) {
      return Duration.ZERO;
    }
    Duration lastChance =
        silenceAtLoss.compareTo(link.beat().multipliedBy(2)) <= 0
            ? Collections.max(List.of(silenceAtLoss, link.beat()))
            : link.silenceLimit().plus(link.beat().multipliedBy(MOST_BEATS_LATE));
    Duration left = lastChance.plus(TIME_TO_KILL).minus(link.silence());
    return left.isNegative() ? Duration.ZERO : left;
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
  public void received(AgentEvent event) {
    loop.post(
        () -> {
          if (!gone) {
            loss = event instanceof AgentEvent.Lost lost ? lost : null;
            gone = loss != null || event instanceof AgentEvent.Finished;
            if (gone) {
              silenceAtLoss = link == null ? Duration.ZERO : link.silence();
              silentHosts.left(host);
            }
            listener.accept(event);
          }
        });
  }

  @Override
  public void fellSilent(Duration silence) {
    loop.post(
        () -> {
          if (!gone) {
            silentHosts.fellSilent(host, silence);
          }
        });
  }

  @Override
  public void cameBack() {
    loop.post(() -> silentHosts.cameBack(host));
  }

  @Override
  public void lost(String reason) {
    received(new AgentEvent.Lost(reason));
  }
}
