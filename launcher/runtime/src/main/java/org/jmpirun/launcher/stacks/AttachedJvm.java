package org.jmpirun.launcher.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jmpirun.launcher.posix.ProcFiles;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Processes;

/**
 * Gets a JVM's threads over HotSpot's attach socket, as {@code jstack} does, so that nothing lands
 * in the rank's stdout. The JDK exports no API for it, and a {@code jstack} for each rank would be
 * a JVM for each rank.
 */
record AttachedJvm(ProcFiles process) {
  static final Duration ANSWER_LIMIT = Duration.ofSeconds(8);

  private static final String SOCKET = ".java_pid";
  private static final Duration RECHECK = Duration.ofMillis(20);
  private static final int LARGEST_DUMP = 4 << 20;

  /** The protocol's version, the command and its three arguments. */
  private static final String REQUEST = String.join("\0", "1", "threaddump", "", "", "", "");

  static boolean isJvm(int pid) {
    return new AttachedJvm(ProcFiles.of(pid)).isLoaded();
  }

  /** What a killed JVM leaves behind, unless it has a container to take that away. */
  Path leftover() {
    return Path.of("/tmp/" + SOCKET + process.pid());
  }

  String dumpThreads() throws IOException {
    if (process.isStopped()) {
      throw new IOException("its JVM is stopped by a signal");
    }
    Path socket = inItsTmp(SOCKET);
    if (!Files.exists(socket)) {
      startListener(socket);
    }
    // Anybody can take the name, and would then choose what our report says.
    if (!Files.getAttribute(socket, "unix:uid", NOFOLLOW_LINKS).equals(Processes.user())) {
      throw new IOException(
          "its JVM's socket, /tmp/" + socket.getFileName() + ", is another user's");
    }
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      channel.write(UTF_8.encode(REQUEST));
      return new String(Channels.newInputStream(channel).readNBytes(LARGEST_DUMP), UTF_8);
    }
  }

  /** In a container the JVM has a /tmp of its own, and knows itself by another number. */
  private Path inItsTmp(String prefix) {
    String ids = process.status("NSpid").orElse(String.valueOf(process.pid()));
    return process.path("root/tmp/" + prefix + ids.substring(ids.lastIndexOf('\t') + 1));
  }

  private boolean isLoaded() {
    return process.read("maps").contains("/libjvm.so");
  }

  /** SIGQUIT starts the listener, provided that the JVM finds a file named for it. */
  private void startListener(Path socket) throws IOException {
    if (!catchesQuit() || forbidsAttaching()) {
      throw new IOException("its JVM is still starting, or does not let tools attach");
    }
    Path trigger = Files.createFile(inItsTmp(".attach_pid"));
    try {
      Processes.signal(process.pid(), Signal.QUIT.number());
      long deadline = System.nanoTime() + ANSWER_LIMIT.toNanos();
      while (!Files.exists(socket) && isLoaded() && System.nanoTime() - deadline < 0) {
        LockSupport.parkNanos(RECHECK.toNanos());
      }
    } finally {
      Files.deleteIfExists(trigger);
    }
  }

  private boolean catchesQuit() {
    long caught = Long.parseUnsignedLong(process.status("SigCgt").orElse("0"), 16);
    return (caught & (1L << (Signal.QUIT.number() - 1))) != 0;
  }

  private boolean forbidsAttaching() {
    return (process.read("cmdline") + process.read("environ")).contains("+DisableAttachMechanism");
  }
}
