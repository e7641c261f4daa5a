package org.jmpirun.launcher.posix.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import org.jmpirun.base.RawText;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.ffi.CMemory;

/**
 * A Unix socket in Linux's abstract namespace, which the JDK can't name. It has no file, so nothing
 * is left however its process ends; but anybody can connect, so both ends must ask who the peer is.
 */
public final class LocalSocket implements AutoCloseable {
  /** The process at the other end, as the kernel knows it. */
  public record Credentials(int pid, int user) {}

  private static final short AF_UNIX = 1;
  private static final int SOCK_STREAM = 1;
  private static final int SOL_SOCKET = 1;
  private static final int SO_PEERCRED = 17;
  private static final int SO_RCVTIMEO = 20;
  private static final int SO_SNDTIMEO = 21;
  private static final int MSG_NOSIGNAL = 0x4000;
  private static final int SHUT_WR = 1;
  private static final int SHUT_RDWR = 2;
  private static final int BACKLOG = 64;
  private static final int UCRED_BYTES = 12;
  private static final int TIMEVAL_BYTES = 16;
  private static final int PIECE_BYTES = 64 << 10;

  private final int number;

  private LocalSocket(int number) {
    this.number = number;
  }

  public static LocalSocket listen(String name) throws IOException {
    LocalSocket socket = create();
    try {
      socket.callWithAddress("bind", name);
      Libc.checked("listen", socket.number, BACKLOG);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** The limit is also that of {@link #limitWaits}. */
  public static LocalSocket connect(String name, Duration limit) throws IOException {
    LocalSocket socket = create();
    try {
      socket.limitWaits(limit);
      socket.callWithAddress("connect", name);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** The names in use in this network namespace, by any user. */
  public static List<String> names() {
    return Sysroot.LIVE
        .read("proc/net/unix")
        .orElse("")
        .lines()
        .filter(line -> line.contains(" @"))
        .map(line -> line.substring(line.indexOf(" @") + 2))
        .distinct()
        .toList();
  }

  /** Waits for a connection, and fails after {@link #interrupt}. */
  public LocalSocket accept() throws IOException {
    return new LocalSocket(blocking("accept4", number, 0, 0, Libc.O_CLOEXEC));
  }

  public Credentials peer() throws IOException {
    try (CMemory memory = new CMemory()) {
      long credentials = memory.allocate(UCRED_BYTES);
      long length = memory.allocate(Integer.BYTES);
      CMemory.view(length, Integer.BYTES).putInt(UCRED_BYTES);
      Libc.checked("getsockopt", number, SOL_SOCKET, SO_PEERCRED, credentials, length);
      return new Credentials(
          CMemory.integer(credentials), CMemory.integer(credentials + Integer.BYTES));
    }
  }

  /** A read or write that makes no progress for this long fails. Zero is for no limit. */
  public void limitWaits(Duration limit) throws IOException {
    try (CMemory memory = new CMemory()) {
      long time = memory.allocate(TIMEVAL_BYTES);
      CMemory.view(time, TIMEVAL_BYTES)
          .putLong(limit.toSeconds())
          .putLong(limit.toNanosPart() / 1000);
      Libc.checked("setsockopt", number, SOL_SOCKET, SO_RCVTIMEO, time, TIMEVAL_BYTES);
      Libc.checked("setsockopt", number, SOL_SOCKET, SO_SNDTIMEO, time, TIMEVAL_BYTES);
    }
  }

  /** Sends all that this end has to say. */
  public void sendMessage(String text) throws IOException {
    byte[] bytes = RawText.encode(text);
    try (CMemory memory = new CMemory()) {
      long start = memory.copy(bytes);
      for (int sent = 0; sent < bytes.length; ) {
        sent += blocking("send", number, start + sent, bytes.length - sent, MSG_NOSIGNAL);
      }
    }
    Libc.call("shutdown", number, SHUT_WR);
  }

  /** All that the other end says; empty if it has closed without a word. */
  public String receiveMessage() throws IOException {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    try (CMemory memory = new CMemory()) {
      long piece = memory.allocate(PIECE_BYTES);
      for (int count; (count = blocking("read", number, piece, PIECE_BYTES)) > 0; ) {
        message.writeBytes(CMemory.bytes(piece, count));
      }
    }
    return RawText.decode(message.toByteArray());
  }

  /** Wakes the thread that waits on this socket, which closing it would not. */
  public void interrupt() {
    Libc.call("shutdown", number, SHUT_RDWR);
  }

  @Override
  public void close() {
    Libc.call("close", number);
  }

  private static LocalSocket create() throws IOException {
    return new LocalSocket(Libc.checked("socket", AF_UNIX, SOCK_STREAM | Libc.O_CLOEXEC, 0));
  }

  private void callWithAddress(String function, String name) throws IOException {
    byte[] path = ("\0" + name).getBytes(UTF_8);
    int length = Short.BYTES + path.length;
    try (CMemory memory = new CMemory()) {
      long address = memory.allocate(length);
      CMemory.view(address, length).putShort(AF_UNIX).put(path);
      blocking(function, number, address, length);
    }
  }

  private static int blocking(String function, long... arguments) throws IOException {
    while (true) {
      try {
        return Libc.checked(function, arguments);
      } catch (SystemError e) {
        if (e.errno() == Libc.EAGAIN) {
          throw new SocketTimeoutException();
        } else if (e.errno() != Libc.EINTR) {
          throw e;
        }
      }
    }
  }
}
