package org.jmpirun.launcher.posix;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.StringTokenizer;

/**
 * What the kernel says of an established TCP socket, whichever process holds it.
 *
 * @param user the id of its owner
 * @param unanswered whether the other host has left data or probes unacknowledged
 */
public record TcpSocket(int user, boolean unanswered) {
  /** In other states the kernel may name root as the owner of anybody's socket. */
  private static final String ESTABLISHED = "01";

  /** What makes an IPv4 address into the IPv6 address that a dual-stack socket has for it. */
  private static final String MAPPED = hex(new byte[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1});

  public static Optional<TcpSocket> find(InetSocketAddress local, InetSocketAddress remote)
      throws IOException {
    if (!(local.getAddress() instanceof Inet4Address)) {
      return find("tcp6", hex(local), hex(remote));
    }
    Optional<TcpSocket> plain = find("tcp", hex(local), hex(remote));
    return plain.isPresent() ? plain : find("tcp6", MAPPED + hex(local), MAPPED + hex(remote));
  }

  private static Optional<TcpSocket> find(String table, String local, String remote)
      throws IOException {
    String wanted = ": " + local + " " + remote + " " + ESTABLISHED + " ";
    try (BufferedReader rows = Files.newBufferedReader(Path.of("/proc/net", table))) {
      for (String row = rows.readLine(); row != null; row = rows.readLine()) {
        int found = row.indexOf(wanted);
        if (found >= 0) {
          return Optional.of(parse(new StringTokenizer(row.substring(found + wanted.length()))));
        }
      }
    } catch (NoSuchFileException noIpv6) {
      // Then there is no such socket either.
    }
    return Optional.empty();
  }

  private static TcpSocket parse(StringTokenizer columns) {
    columns.nextToken(); // The queues.
    columns.nextToken(); // The timer.
    int retransmissions = Integer.parseUnsignedInt(columns.nextToken(), 16);
    int user = Integer.parseUnsignedInt(columns.nextToken());
    int unansweredProbes = Integer.parseInt(columns.nextToken());
    return new TcpSocket(user, retransmissions > 0 || unansweredProbes > 0);
  }

  private static String hex(InetSocketAddress end) {
    String port = HexFormat.of().withUpperCase().toHexDigits((short) end.getPort());
    return hex(end.getAddress().getAddress()) + ":" + port;
  }

  /** The kernel prints an address as 32-bit words in its own byte order. */
  private static String hex(byte[] address) {
    StringBuilder text = new StringBuilder();
    ByteBuffer words = ByteBuffer.wrap(address).order(ByteOrder.nativeOrder());
    while (words.hasRemaining()) {
      text.append(HexFormat.of().withUpperCase().toHexDigits(words.getInt()));
    }
    return text.toString();
  }
}
