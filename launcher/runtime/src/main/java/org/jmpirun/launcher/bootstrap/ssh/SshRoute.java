package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.Channel;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Proxy;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SocketFactory;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import org.jmpirun.launcher.bootstrap.Background;
import org.jmpirun.launcher.bootstrap.StartFailure;
import org.jspecify.annotations.Nullable;

/** An open way to a host's sshd, for JSch to log in over: a socket, or a jump host's tunnel. */
record SshRoute(InputStream in, OutputStream out, @Nullable Socket socket, Closeable connection)
    implements Proxy {

  static SshRoute direct(SshConfig config, Duration limit) throws IOException {
    String family = config.value("AddressFamily");
    IOException failure = new UnknownHostException();
    for (InetAddress address : InetAddress.getAllByName(config.hostName())) {
      if (family.equals(address instanceof Inet4Address ? "inet6" : "inet")) {
        continue;
      }
      Socket socket = new Socket(java.net.Proxy.NO_PROXY);
      try {
        socket.connect(new InetSocketAddress(address, config.port()), millis(limit));
        socket.setTcpNoDelay(true);
        return new SshRoute(new QuickAckStream(socket), socket.getOutputStream(), socket, socket);
      } catch (IOException e) {
        socket.close();
        failure = e;
      }
    }
    throw failure;
  }

  static SshRoute through(Session jumpHost, SshConfig config, Duration limit) throws IOException {
    Pipe pipe = Pipe.open();
    try {
      Channel tunnel = jumpHost.getStreamForwarder(config.hostName(), config.port());
      tunnel.setOutputStream(Channels.newOutputStream(pipe.sink()));
      OutputStream out = tunnel.getOutputStream();
      tunnel.connect(millis(limit));
      return new SshRoute(Channels.newInputStream(pipe.source()), out, null, pipe.source());
    } catch (JSchException e) {
      pipe.source().close();
      throw new StartFailure(
          "unreachable: the jump host %s cannot connect to it. Check the name, and that it is up"
              .formatted(jumpHost.getHost()));
    }
  }

  static int millis(Duration limit) {
    return Math.clamp(limit.toMillis(), 1, Integer.MAX_VALUE);
  }

  @Override
  public void connect(SocketFactory unused, String host, int port, int timeout) {
    // The route is open already.
  }

  @Override
  public InputStream getInputStream() {
    return in;
  }

  @Override
  public OutputStream getOutputStream() {
    return out;
  }

  @Override
  public @Nullable Socket getSocket() {
    return socket;
  }

  /** Never blocks. */
  @Override
  public void close() {
    Background.discard(connection);
  }
}
