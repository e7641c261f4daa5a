package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.KeyPair;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jmpirun.base.Threads;

/**
 * Takes a launch as far into an SSH login as it gets without an sshd, so that the start-up cache
 * records that code. The server is an echo on loopback, with which JSch agrees on algorithms and
 * then fails. None of the user's SSH files is read.
 */
public final class SshAotTraining {
  private static final String HOST = "training";

  private SshAotTraining() {}

  /** The consumer is to launch a job with the options that it is given. */
  public static void run(Consumer<List<String>> launch) throws IOException {
    Path folder = Files.createTempDirectory("ssh-training");
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Threads.start("echo", () -> echo(server));
      Path config = writeFiles(folder, server);
      launch.accept(List.of("--hosts", HOST + ":1", "--ssh-config", config.toString()));
      afterKeyExchange(folder.resolve("known_hosts"));
    } catch (JSchException e) {
      throw new IOException(e);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static Path writeFiles(Path folder, ServerSocket server)
      throws IOException, JSchException {
    KeyPair key = KeyPair.genKeyPair(new JSch(), KeyPair.ED25519);
    key.writeOpenSSHv1PrivateKey(folder.resolve("key").toString(), null);
    KeyPair.genKeyPair(new JSch(), KeyPair.RSA, 2048).getSignature(new byte[1]);
    Files.write(
        folder.resolve("known_hosts"),
        List.of(HOST + " ssh-ed25519 key", KnownHostLine.hashed(HOST) + " ssh-ed25519 key"));
    return Files.writeString(
        folder.resolve("config"),
        """
        Host *
          HostName %s
          Port %d
          HostKeyAlias %s
          IdentityAgent none
          IdentityFile %s
          UserKnownHostsFile %s
          GlobalKnownHostsFile none
          GSSAPIAuthentication no
        """
            .formatted(
                server.getInetAddress().getHostAddress(),
                server.getLocalPort(),
                HOST,
                folder.resolve("key"),
                folder.resolve("known_hosts")));
  }

  private static void afterKeyExchange(Path knownHosts) throws IOException {
    SshConfig config =
        new SshConfig(Map.of())
            .with("HostKeyAlias", HOST)
            .with("UserKnownHostsFile", knownHosts.toString());
    var _ = new KnownHosts().judge(config, "ssh-ed25519", "key");
    var _ = InetAddress.getAllByName("localhost");
    Pipe pipe = Pipe.open();
    pipe.sink().close();
    pipe.source().close();
  }

  private static void echo(ServerSocket server) {
    try (Socket client = server.accept()) {
      client.getInputStream().transferTo(client.getOutputStream());
    } catch (IOException loginFailed) {
      // As it must.
    }
  }
}
