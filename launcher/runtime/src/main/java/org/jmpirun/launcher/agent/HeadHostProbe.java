package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.posix.TcpSocket;
import org.jmpirun.launcher.transport.Channel;

/**
 * Tells a suspended head from a dead one. Neither sends heartbeats, but a suspended head's kernel
 * still acknowledges ours.
 *
 * @param ends this end and the head's of the TCP connection under the link; none if it is unknown
 */
record HeadHostProbe(List<InetSocketAddress> ends) {
  static HeadHostProbe of(Channel channel, Map<String, String> environment) {
    if (channel.connection() instanceof Socket socket) {
      return new HeadHostProbe(
          List.of(
              new InetSocketAddress(socket.getLocalAddress(), socket.getLocalPort()),
              new InetSocketAddress(socket.getInetAddress(), socket.getPort())));
    }
    // An agent's own login has no terminal; with one, the variables tell of the user's login.
    String login = environment.getOrDefault("SSH_CONNECTION", "");
    return new HeadHostProbe(environment.containsKey("SSH_TTY") ? List.of() : ends(login));
  }

  /** True unless the kernel shows otherwise, so that no healthy job is ended on a guess. */
  boolean isUp() {
    try {
      return ends.isEmpty()
          || TcpSocket.find(ends.getFirst(), ends.getLast())
              .filter(TcpSocket::unanswered)
              .isEmpty();
    } catch (IOException unknown) {
      return true;
    }
  }

  /** sshd gives the client's address and port, then its own. */
  private static List<InetSocketAddress> ends(String login) {
    String[] words = login.split(" ", -1);
    try {
      return words.length == 4
          ? List.of(address(words[2], words[3]), address(words[0], words[1]))
          : List.of();
    } catch (IllegalArgumentException notTcp) {
      return List.of();
    }
  }

  private static InetSocketAddress address(String host, String port) {
    return new InetSocketAddress(InetAddress.ofLiteral(host), Integer.parseInt(port));
  }
}
