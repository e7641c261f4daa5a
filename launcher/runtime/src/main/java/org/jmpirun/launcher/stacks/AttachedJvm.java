package org.jmpirun.launcher.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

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
record AttachedJvm(int pid) {
  static final Duration ANSWER_LIMIT = Duration.ofSeconds(8);

  private static final Duration RECHECK = Duration.ofMillis(20);
  private static final int LARGEST_DUMP = 4 << 20;

  /** The protocol's version, the command and its three arguments. */
  private static final String REQUEST = String.join("\0", "1", "threaddump", "", "", "", "");

  static boolean isJvm(int pid) {
    return read(pid, "maps").contains("/libjvm.so");
  }

  Path socket() {
    return Path.of("/tmp/.java_pid" + pid);
  }

  String dumpThreads() throws IOException {
    if (ProcFiles.of(pid).isStopped()) {
      throw new IOException("its JVM is stopped by a signal");
    }
    if (!Files.exists(socket())) {
      startListener();
    }
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket()))) {
      channel.write(UTF_8.encode(REQUEST));
      return new String(Channels.newInputStream(channel).readNBytes(LARGEST_DUMP), UTF_8);
    }
  }

  /** SIGQUIT starts the listener, provided that the JVM finds a file named for it. */
  private void startListener() throws IOException {
    if (!catchesQuit() || forbidsAttaching()) {
      throw new IOException("its JVM is still starting, or does not let tools attach");
    }
    Path trigger = Files.createFile(Path.of("/tmp/.attach_pid" + pid));
    try {
      Processes.signal(pid, Signal.QUIT.number());
      long deadline = System.nanoTime() + ANSWER_LIMIT.toNanos();
      while (!Files.exists(socket()) && isJvm(pid) && System.nanoTime() - deadline < 0) {
        LockSupport.parkNanos(RECHECK.toNanos());
      }
    } finally {
      Files.deleteIfExists(trigger);
    }
  }

  private boolean catchesQuit() {
    long caught = Long.parseUnsignedLong(ProcFiles.of(pid).status("SigCgt").orElse("0"), 16);
    return (caught & (1L << (Signal.QUIT.number() - 1))) != 0;
  }

  private boolean forbidsAttaching() {
    return (read(pid, "cmdline") + read(pid, "environ")).contains("+DisableAttachMechanism");
  }

  private static String read(int pid, String file) {
    return ProcFiles.of(pid).read(file);
  }
}
