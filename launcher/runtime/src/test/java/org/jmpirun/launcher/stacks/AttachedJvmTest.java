package org.jmpirun.launcher.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.posix.ProcFiles;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Saved files stand in for a JVM that is process 7 to us, and process 2 in its container. */
@Timeout(60)
class AttachedJvmTest {
  private static final int NOBODY = 65_534;

  @AutoClose
  private final ServerSocketChannel listener =
      ServerSocketChannel.open(StandardProtocolFamily.UNIX);

  private final Path socket;
  private final AttachedJvm jvm;

  AttachedJvmTest(@TempDir Path root) throws IOException {
    socket = Files.createDirectories(root.resolve("proc/7/root/tmp")).resolve(".java_pid2");
    Files.writeString(root.resolve("proc/7/status"), "State:\tS (sleeping)\nNSpid:\t7\t2\n");
    listener.bind(UnixDomainSocketAddress.of(socket));
    jvm = new AttachedJvm(new ProcFiles(new Sysroot(root), 7));
  }

  @Test
  void aJvmInAContainerIsAskedThroughItsOwnTmp() throws Exception {
    FutureTask<String> dump = new FutureTask<>(jvm::dumpThreads);
    Threads.start("asker", dump);
    try (SocketChannel asker = listener.accept()) {
      asker.read(ByteBuffer.allocate(100));
      asker.write(UTF_8.encode("its threads"));
    }
    assertThat(dump.get()).isEqualTo("its threads");
  }

  @Test
  void anotherUsersSocketIsNotBelieved() throws IOException {
    assumeTrue(Processes.user() == 0, "only root can give a file away");
    Files.setAttribute(socket, "unix:uid", NOBODY);
    assertThatIOException().isThrownBy(jvm::dumpThreads).withMessageContaining("another user's");
  }
}
