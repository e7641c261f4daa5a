package org.jmpirun.launcher.bootstrap.callback;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import javax.net.ssl.SSLSocket;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.bootstrap.Background;
import org.jmpirun.launcher.transport.Channel;

/**
 * Takes the calls of agents that a scheduler started. The head proves itself by the job's
 * certificate; only then does a caller give its host name and the job's secret.
 */
public final class CallbackServer implements AutoCloseable {
  private static final int BACKLOG = 4096;
  private static final int HANDSHAKES_AT_ONCE = 256;
  private static final Duration PAUSE_AFTER_ERROR = Duration.ofMillis(100);

  private final JobCertificate certificate = JobCertificate.create();
  private final JobSecret secret;
  private final ServerSocket server;
  private final HeadAddress address;
  private final Duration handshakeTimeout;
  private final Semaphore turns = new Semaphore(HANDSHAKES_AT_ONCE, true);
  private final Set<Socket> unproven = ConcurrentHashMap.newKeySet();

  /** Is told of the agents that knew the secret. */
  public interface Listener {
    /** What takes the caller's channel, or empty if no such host is awaited. */
    Optional<Consumer<Channel>> place(String hostName, InetAddress address);
  }

  public CallbackServer(
      List<InetAddress> addresses, PortRange ports, JobSecret secret, Duration handshakeTimeout)
      throws IOException {
    this.secret = secret;
    this.handshakeTimeout = handshakeTimeout;
    server = ports.listen(BACKLOG, addresses.size() == 1 ? addresses.getFirst() : null);
    address =
        new HeadAddress(
            addresses.stream().map(a -> a.getHostAddress().split("%", 2)[0]).toList(),
            server.getLocalPort(),
            certificate.fingerprint());
  }

  public HeadAddress address() {
    return address;
  }

  /** Takes calls until it is closed, on threads of the given owner. */
  public void start(ThreadOwner owner, Listener listener) {
    owner.startThread("callback server", () -> serve(owner, listener));
  }

  private void serve(ThreadOwner owner, Listener listener) {
    while (!server.isClosed()) {
      try {
        Socket socket = server.accept();
        unproven.add(socket);
        Thread.startVirtualThread(
            owner.guard("callback", () -> answerInTurn(socket, owner, listener)));
      } catch (IOException closedOrOutOfFiles) {
        LockSupport.parkNanos(PAUSE_AFTER_ERROR.toNanos());
      }
    }
  }

  /**
   * If thousands shared the CPU, none would finish within its time limit. A connection that says
   * nothing takes no turn.
   */
  private void answerInTurn(Socket socket, ThreadOwner owner, Listener listener) {
    try {
      socket.setSoTimeout((int) Math.min(Integer.MAX_VALUE, handshakeTimeout.toMillis()));
      InputStream firstByte = new ByteArrayInputStream(socket.getInputStream().readNBytes(1));
      socket.setSoTimeout(0);
      turns.acquireUninterruptibly();
      try {
        Background.after(handshakeTimeout, owner, () -> dropIfUnproven(socket));
        answer(socket, firstByte, listener);
      } finally {
        turns.release();
      }
    } catch (IOException silentOrGone) {
      dropIfUnproven(socket);
    }
  }

  private void answer(Socket socket, InputStream firstByte, Listener listener) {
    try {
      socket.setTcpNoDelay(true);
      SSLSocket tls = (SSLSocket) certificate.sockets().createSocket(socket, firstByte, true);
      tls.setEnabledProtocols(new String[] {"TLSv1.3"});
      DataInputStream in = new DataInputStream(tls.getInputStream());
      DataOutputStream out = new DataOutputStream(tls.getOutputStream());
      String name = in.readUTF();
      if (!knowsSecret(in, out)) {
        out.writeUTF("the head does not accept its agent's secret. Start the job again");
        return;
      }
      Optional<Consumer<Channel>> place = listener.place(name, socket.getInetAddress());
      out.writeUTF(place.isPresent() ? "" : "the job awaits no host called " + name);
      if (place.isPresent() && unproven.remove(socket)) {
        place.get().accept(new Channel(in, tls.getOutputStream(), socket));
      }
    } catch (IOException stray) {
      // Port scanners, garbage and agents that came in by another address all end here.
    } finally {
      dropIfUnproven(socket);
    }
  }

  private boolean knowsSecret(DataInputStream in, DataOutputStream out) throws IOException {
    String shown = in.readUTF();
    if (shown.isEmpty()) {
      out.writeUTF(secret.file().toString());
      shown = in.readUTF();
    }
    return secret.matches(shown);
  }

  private void dropIfUnproven(Socket socket) {
    if (unproven.remove(socket)) {
      Background.discard(socket);
    }
  }

  @Override
  public void close() {
    Background.discard(server);
    unproven.forEach(this::dropIfUnproven);
    secret.close();
  }
}
