package org.jmpirun.launcher.protocol;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jmpirun.base.Installation;
import org.jmpirun.base.RecordCodec;
import org.jmpirun.launcher.transport.Channel;
import org.jmpirun.launcher.transport.Link;

/** Opens links that carry {@link Order}s one way and {@link AgentEvent}s the other. */
public final class Protocol {
  /** Called on the link's threads, which it must not hold up. */
  public interface Peer<M> {
    /** The other end has answered, and speaks this protocol. */
    default void opened() {}

    void received(M message);

    /** At each heartbeat by which the other end has been heard since the one before. */
    default void inTouch() {}

    /** The other end has said nothing for this long, which does not yet end the link. */
    default void fellSilent(Duration silence) {}

    /** The other end speaks again, after {@link #fellSilent}. */
    default void cameBack() {}

    /** The last call, unless this end closed the link first. */
    void lost(String reason);
  }

  /** Two builds of one release can differ in their messages, so the release is not enough. */
  private static final String VERSION =
      Installation.version()
          + " (protocol "
          + MessageLayout.checksum(List.of(Order.class, AgentEvent.class))
          + ")";

  private Protocol() {}

  /** What both ends of a link must agree on. The first call takes some milliseconds. */
  public static String version() {
    return VERSION;
  }

  /** The head's end, still to be started. Hosts are numbered from 0. */
  public static Link linkToAgent(
      Channel channel, int host, Duration silenceLimit, Peer<AgentEvent> head) {
    return Link.toAgent(channel, VERSION, host, silenceLimit, decoding(AgentEvent.class, head));
  }

  /** An agent's end, still to be started. */
  public static Link linkToHead(Channel channel, Peer<Order> agent) {
    return Link.toHead(channel, VERSION, decoding(Order.class, agent));
  }

  private static <M> Link.Receiver decoding(Class<M> type, Peer<M> peer) {
    return new Link.Receiver() {
      @Override
      public void opened() {
        peer.opened();
      }

      @Override
      public void received(byte[] payload) throws IOException {
        peer.received(RecordCodec.decode(type, payload));
      }

      @Override
      public void inTouch() {
        peer.inTouch();
      }

      @Override
      public void fellSilent(Duration silence) {
        peer.fellSilent(silence);
      }

      @Override
      public void cameBack() {
        peer.cameBack();
      }

      @Override
      public void lost(String reason) {
        peer.lost(reason);
      }
    };
  }
}
