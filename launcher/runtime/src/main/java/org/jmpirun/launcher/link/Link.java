package org.jmpirun.launcher.link;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jmpirun.base.Installation;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.RecordCodec;

/**
 * One end of the conversation between the head and an agent. Sending never blocks. The head speaks
 * first: its hello gives the agent an address and the time after which silence means loss.
 *
 * @param <M> what this end receives
 */
public final class Link<M extends Message> implements AutoCloseable {
  /** Called on the link's threads, which it must not hold up. */
  public interface Receiver<M> {
    /** The other end runs our version. */
    default void opened() {}

    void received(M message);

    /** The last call, unless this end closed the link first. */
    void lost(String reason);
  }

  private record Hello(String version, long silenceMillis) {}

  private static final int HEAD = 0;
  private static final int BULK_BACKLOG_FRAMES = 4;

  private final Channel channel;
  private final Class<M> type;
  private final Receiver<M> receiver;
  private final SendQueue queue = new SendQueue();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Heartbeat heartbeat = new Heartbeat(this::beat, this::fail);
  private final int peer;
  private volatile int self;

  private Link(Channel channel, Class<M> type, Receiver<M> receiver, int peer) {
    this.channel = channel;
    this.type = type;
    this.receiver = receiver;
    this.peer = peer;
  }

  /** The head's end. Hosts are numbered from 0. */
  public static Link<Event> toAgent(
      Channel channel, int host, Duration silenceLimit, Receiver<Event> receiver) {
    Link<Event> link = new Link<>(channel, Event.class, receiver, HEAD + 1 + host);
    link.greet(silenceLimit.toMillis());
    return link;
  }

  /** An agent's end. */
  public static Link<Order> toHead(Channel channel, Receiver<Order> receiver) {
    return new Link<>(channel, Order.class, receiver, HEAD);
  }

  /** Starts to send and receive. */
  public void start() {
    // A platform thread costs 100 KB, but a virtual one that waits on a pipe holds up a carrier.
    Thread.Builder threads =
        channel.connection() instanceof Socket ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
    threads.name("link-writer").start(this::writeAll);
    threads.name("link-reader").start(this::readAll);
  }

  public void send(Parcel parcel) {
    queue.add(new Frame(Frame.MESSAGE, self, peer, parcel.bytes), parcel.bulk);
  }

  /** Holds a sender of bulk messages to the link's pace. */
  public void awaitRoom() {
    queue.awaitBulkBelow(BULK_BACKLOG_FRAMES);
  }

  /** While the other end is known to be suspended, its silence means nothing. */
  public void expectSilence(boolean expected) {
    heartbeat.expectSilence(expected);
  }

  @Override
  public void close() {
    closed.set(true);
    heartbeat.stop();
    queue.close();
    try {
      channel.connection().close();
    } catch (IOException broken) {
      // It is as closed as it will get.
    }
  }

  private void greet(long silenceMillis) {
    byte[] hello =
        RecordCodec.encode(Hello.class, new Hello(Installation.version(), silenceMillis));
    queue.add(new Frame(Frame.HELLO, self, peer, hello), false);
    heartbeat.start(silenceMillis);
  }

  private void beat() {
    if (queue.isEmpty()) {
      queue.add(new Frame(Frame.HEARTBEAT, self, peer, new byte[0]), false);
    }
  }

  private void writeAll() {
    try {
      DataOutputStream out = new DataOutputStream(new BufferedOutputStream(channel.out()));
      for (Optional<Frame> next = queue.take(); next.isPresent(); next = queue.take()) {
        next.get().write(out);
        if (queue.isEmpty()) {
          out.flush();
        }
      }
    } catch (IOException e) {
      // The reader reports the loss, after the other end's last words.
      queue.close();
    }
  }

  private void readAll() {
    try {
      DataInputStream in =
          new DataInputStream(new BufferedInputStream(heartbeat.watch(channel.in())));
      acceptHello(Frame.read(in));
      while (!closed.get()) {
        Frame frame = Frame.read(in);
        if (frame.source() != peer || frame.destination() != self) {
          throw new IOException("it sent a frame with the wrong address");
        }
        if (frame.kind() == Frame.MESSAGE) {
          receiver.received(RecordCodec.decode(type, frame.payload()));
        }
      }
    } catch (EOFException e) {
      fail("the connection closed");
    } catch (IOException e) {
      fail(IoFailures.reason(e));
    }
  }

  private void acceptHello(Frame frame) throws IOException {
    if (frame.kind() != Frame.HELLO) {
      throw new IOException("it did not begin with a greeting");
    }
    Hello hello = RecordCodec.decode(Hello.class, frame.payload());
    if (peer == HEAD) {
      // The head compares the versions: only it has a user to tell.
      self = frame.destination();
      greet(hello.silenceMillis);
    } else if (!hello.version.equals(Installation.version())) {
      throw new IOException(
          "it has jmpirun "
              + hello.version
              + ", not "
              + Installation.version()
              + "; name an installation of that version with --prefix");
    }
    receiver.opened();
  }

  private void fail(String reason) {
    if (!closed.getAndSet(true)) {
      receiver.lost(reason);
      close();
    }
  }
}
