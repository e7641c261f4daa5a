package org.jmpirun.launcher.wireup;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.StringTokenizer;

/** Asks the kernel who holds the other end of an IPv4 connection within this host. */
final class LoopbackPeers {
  /** In other states the kernel may name root as the owner of anybody's socket. */
  private static final String ESTABLISHED = "01";

  /** The queues, the timer and the retransmissions. */
  private static final int COLUMNS_BEFORE_OWNER = 3;

  private LoopbackPeers() {}

  static boolean isThisUser(InetSocketAddress peer, InetSocketAddress own) throws IOException {
    String user = Files.getAttribute(Path.of("/proc/self"), "unix:uid").toString();
    String wanted = ": " + hex(peer) + " " + hex(own) + " " + ESTABLISHED + " ";
    try (BufferedReader table = Files.newBufferedReader(Path.of("/proc/net/tcp"))) {
      for (String row = table.readLine(); row != null; row = table.readLine()) {
        int found = row.indexOf(wanted);
        if (found >= 0) {
          StringTokenizer columns = new StringTokenizer(row.substring(found + wanted.length()));
          for (int i = 0; i < COLUMNS_BEFORE_OWNER; i++) {
            columns.nextToken();
          }
          return Integer.parseUnsignedInt(columns.nextToken()) == Integer.parseInt(user);
        }
      }
    }
    return false;
  }

  private static String hex(InetSocketAddress end) {
    HexFormat digits = HexFormat.of().withUpperCase();
    ByteBuffer address = ByteBuffer.wrap(end.getAddress().getAddress());
    return digits.toHexDigits(address.order(ByteOrder.nativeOrder()).getInt())
        + ":"
        + digits.toHexDigits((short) end.getPort());
  }
}
