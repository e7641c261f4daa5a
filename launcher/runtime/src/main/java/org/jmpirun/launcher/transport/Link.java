package org.jmpirun.launcher.transport;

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
import java.util.function.BooleanSupplier;
import org.jmpirun.base.Exhaustion;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.RecordCodec;
import org.jmpirun.base.Seconds;
import org.jmpirun.base.ThreadOwner;

/**
 * One end of the connection between the head and an agent. It carries payloads without looking into
 * them, and sending never blocks. The head speaks first: its hello gives the agent an address and
 * the time after which silence means loss.
 */
public final class Link implements AutoCloseable {
  /** Called on the link's threads, which it must not hold up. */
  public interface Receiver {
    /** The other end has answered, and runs our version. */
    void opened();

    /** An exception ends the link. */
    void received(byte[] payload) throws IOException;

    /** At each heartbeat by which the other end has been heard since the one before. */
    default void inTouch() {}

    /** The other end has said nothing for this long, which does not yet end the link. */
    default void fellSilent(Duration silence) {}

    /** The other end speaks again, after {@link #fellSilent}. */
    default void cameBack() {}

    /** The last call, unless this end closed the link first. */
    void lost(String reason);
  }

  /** Must stay as it is, so that any two versions can tell that they differ. */
  private record Hello(String version, long silenceMillis) {}

  private static final int HEAD = 0;

  private final Channel channel;
  private final String version;
  private final Receiver receiver;
  private final SendQueue queue = new SendQueue();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final ThreadOwner owner =
      (name, cause) -> fail(Exhaustion.ofThread("the " + name, cause));
  private final Heartbeat heartbeat = new Heartbeat(new Liveness());
  private final int peer;
  private volatile int self;

  private Link(Channel channel, String version, Receiver receiver, int peer) {
    this.channel = channel;
    this.version = version;
    this.receiver = receiver;
    this.peer = peer;
  }

  /** The head's end. Hosts are numbered from 0. */
  public static Link toAgent(
      Channel channel, String version, int host, Duration silenceLimit, Receiver receiver) {
    Link link = new Link(channel, version, receiver, HEAD + 1 + host);
    link.greet(silenceLimit.toMillis());
    return link;
  }

  /** An agent's end. */
  public static Link toHead(Channel channel, String version, Receiver receiver) {
    return new Link(channel, version, receiver, HEAD);
  }

  /** Starts to send and receive. */
  public void start() {
    // A platform thread costs 100 KB, but a virtual one that waits on a pipe holds up a carrier.
    Thread.Builder threads =
        channel.connection() instanceof Socket ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
    threads.name("link-writer").start(owner.guard("link-writer", this::writeAll));
    threads.name("link-reader").start(owner.guard("link-reader", this::readAll));
  }

  /** Bulk payloads keep their order among themselves; all others overtake them. */
  public void send(byte[] payload, boolean bulk) {
    queue.add(new Frame(Frame.MESSAGE, self, peer, payload), bulk);
  }

  /** The condition is tested at each heartbeat. While it holds, silence does not end the link. */
  public void excuseSilenceWhile(BooleanSupplier condition) {
    heartbeat.excuseSilenceWhile(condition);
  }

  /** The time since the other end's last byte. It goes on growing after a loss. */
  public Duration silence() {
    return heartbeat.silence();
  }

  /** The silence that ends the link. */
  public Duration silenceLimit() {
    return heartbeat.limit();
  }

  /** The time between two heartbeats, from either end. */
  public Duration beat() {
    return heartbeat.interval();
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
    byte[] hello = RecordCodec.encode(Hello.class, new Hello(version, silenceMillis));
    queue.add(new Frame(Frame.HELLO, self, peer, hello), false);
    heartbeat.setLimit(silenceMillis);
    heartbeat.start(owner);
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
          receiver.received(frame.payload());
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
      // Ranks that this host killed first would fail their peers, which the head would then blame.
      heartbeat.outlastOtherEnd();
    } else if (!hello.version.equals(version)) {
      throw new IOException(
          "it has jmpirun "
              + hello.version
              + ", not "
              + version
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

  private final class Liveness implements Heartbeat.Listener {
    @Override
    public void beat() {
      if (queue.isEmpty()) {
        queue.add(new Frame(Frame.HEARTBEAT, self, peer, new byte[0]), false);
      }
    }

    @Override
    public void inTouch() {
      receiver.inTouch();
    }

    @Override
    public void fellSilent(Duration silence) {
      receiver.fellSilent(silence);
    }

    @Override
    public void cameBack() {
      receiver.cameBack();
    }

    @Override
    public void timedOut(Duration limit) {
      fail("it was silent for " + Seconds.of(limit) + " (--host-timeout)");
    }
  }
}
