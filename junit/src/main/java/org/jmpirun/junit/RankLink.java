package org.jmpirun.junit;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/** One end of the socket between the driver and a rank. */
final class RankLink implements Closeable {
  private final SocketChannel channel;
  private final ObjectOutputStream out;
  private final ObjectInputStream in;

  RankLink(SocketChannel channel) throws IOException {
    this.channel = channel;
    out = new ObjectOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    out.flush();
    in = new ObjectInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    // The JVM's own filter is meant for the program under test.
    in.setObjectInputFilter(_ -> ObjectInputFilter.Status.ALLOWED);
  }

  /** The other end may be gone, which each side learns in its own way. */
  synchronized void send(RankMessage message) {
    // An interrupted thread would close the channel.
    boolean interrupted = Thread.interrupted();
    try {
      out.writeObject(message);
      out.reset();
      out.flush();
    } catch (IOException gone) {
      // The driver sees the job end, and a rank sees its input end.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Hands on each message, until the other end is gone. */
  void readAll(Consumer<RankMessage> handler) {
    try {
      while (true) {
        handler.accept((RankMessage) in.readObject());
      }
    } catch (IOException gone) {
      // That is how a link ends.
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("both ends have the same class path", e);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
