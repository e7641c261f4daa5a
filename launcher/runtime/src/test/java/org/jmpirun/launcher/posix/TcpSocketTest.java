package org.jmpirun.launcher.posix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TcpSocketTest {
  /** Java's sockets are dual-stack where the host has IPv6, which puts them in another table. */
  @Test
  void aConnectionIsFoundByItsEnds(@TempDir Path ownFolder) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
      InetSocketAddress near = (InetSocketAddress) client.getLocalSocketAddress();
      InetSocketAddress far = (InetSocketAddress) client.getRemoteSocketAddress();
      int user = (Integer) Files.getAttribute(ownFolder, "unix:uid");
      assertThat(TcpSocket.find(near, far)).hasValue(new TcpSocket(user, false));
      assertThat(TcpSocket.find(near, near)).isEmpty();
    }
  }
}
