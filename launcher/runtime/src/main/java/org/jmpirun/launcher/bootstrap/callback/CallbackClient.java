package org.jmpirun.launcher.bootstrap.callback;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jmpirun.base.IoFailures;
import org.jmpirun.launcher.bootstrap.StartFailure;
import org.jmpirun.launcher.transport.Channel;

/** An agent's side of the call to its head; {@link CallbackServer} is the other. */
public final class CallbackClient {
  /** A head with thousands of callers is slow, and it is the head that limits the wait. */
  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  private CallbackClient() {}

  public static Channel call(HeadAddress head, String ownName, Map<String, String> environment)
      throws IOException {
    Connection connection = firstToAnswer(head);
    DataInputStream in = new DataInputStream(connection.tls().getInputStream());
    DataOutputStream out = new DataOutputStream(connection.tls().getOutputStream());
    String secret = environment.getOrDefault(JobSecret.VARIABLE, "");
    out.writeUTF(ownName);
    out.writeUTF(secret);
    if (secret.isEmpty()) {
      out.writeUTF(secretIn(in.readUTF()));
    }
    String refusal = in.readUTF();
    if (!refusal.isEmpty()) {
      throw new StartFailure(refusal);
    }
    connection.tls().setSoTimeout(0);
    return new Channel(in, connection.tls().getOutputStream(), connection.socket());
  }

  private static String secretIn(String file) throws StartFailure {
    try {
      return Files.readString(Path.of(file));
    } catch (IOException e) {
      throw new StartFailure(
          "the scheduler passes on no variables, and the job's secret is unreadable in %s (%s)."
                  .formatted(file, IoFailures.reason(e))
              + " Set XDG_CACHE_HOME to a folder that all hosts share");
    }
  }

  /** Tries all of the head's addresses at once, since some lead nowhere or to another machine. */
  private static Connection firstToAnswer(HeadAddress head) throws IOException {
    SSLSocketFactory sockets = JobCertificate.trusting(head.fingerprint());
    List<Callable<Connection>> attempts =
        head.addresses().stream()
            .<Callable<Connection>>map(address -> () -> connect(address, head.port(), sockets))
            .toList();
    var threads = Executors.newVirtualThreadPerTaskExecutor();
    try (threads) {
      return threads.invokeAny(attempts);
    } catch (ExecutionException | InterruptedException e) {
      throw new StartFailure(
          "its agent cannot call the head at %s, port %d (%s). Choose a network with --iface"
              .formatted(String.join(" or ", head.addresses()), head.port(), e.getMessage()));
    }
  }

  private static Connection connect(String address, int port, SSLSocketFactory sockets)
      throws IOException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.connect(
          new InetSocketAddress(InetAddress.ofLiteral(address), port), (int) TIMEOUT.toMillis());
      socket.setTcpNoDelay(true);
      socket.setSoTimeout((int) TIMEOUT.toMillis());
      SSLSocket tls = (SSLSocket) sockets.createSocket(socket, address, port, true);
      tls.startHandshake();
      return new Connection(socket, tls);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Closing the plain socket never blocks; closing the TLS one can. */
  private record Connection(Socket socket, SSLSocket tls) {}
}
