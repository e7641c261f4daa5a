package org.jmpirun.launcher.bootstrap.ssh;

import java.io.FilterInputStream;
import java.io.IOException;
import java.net.Socket;
import jdk.net.ExtendedSocketOptions;

/**
 * A socket's input, acknowledged at once during the login. Until a session starts, sshd sends no
 * small packet while another is unacknowledged, and our kernel would wait 40 ms to do so.
 */
final class QuickAckStream extends FilterInputStream {
  /** More than a login takes, with the server's list of host keys. */
  private static final int LOGIN_BYTES = 8 << 10;

  private final Socket socket;
  private int bytesRead;

  QuickAckStream(Socket socket) throws IOException {
    super(socket.getInputStream());
    this.socket = socket;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = in.read(bytes, offset, length);
    if (count > 0 && bytesRead < LOGIN_BYTES) {
      bytesRead += count;
      // The option does not last: each time, it sends the acknowledgement that is due.
      socket.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
    }
    return count;
  }
}
