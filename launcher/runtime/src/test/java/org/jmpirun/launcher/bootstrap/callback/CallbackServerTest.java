package org.jmpirun.launcher.bootstrap.callback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jmpirun.launcher.bootstrap.Background;
import org.jmpirun.launcher.transport.Channel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class CallbackServerTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final BlockingQueue<Channel> admitted = new LinkedBlockingQueue<>();
  private final CompletableFuture<Throwable> died = new CompletableFuture<>();
  private final Path folder;
  private final JobSecret secret;
  private final CallbackServer server;

  CallbackServerTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    secret = new JobSecret(folder);
    server = new CallbackServer(List.of(LOOPBACK), PortRange.ANY, secret, Duration.ofMinutes(1));
    server.start((_, cause) -> died.complete(cause), this::place);
  }

  @AfterEach
  void closeServer() {
    server.close();
  }

  @Test
  void anAgentWithTheSecretGetsALinkThatOutlivesTheServer() throws Exception {
    Channel agent = call(server.address(), "a", secret.value());
    Channel head = admitted.take();
    server.close();

    agent.out().write(7);
    head.out().write(9);

    assertThat(List.of(head.in().read(), agent.in().read())).containsExactly(7, 9);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aWrongSecretOrAnUnawaitedHostIsTurnedAway() {
    assertThatThrownBy(() -> call(server.address(), "a", "guess"))
        .hasMessageContaining("does not accept");
    assertThatThrownBy(() -> call(server.address(), "b", secret.value()))
        .hasMessageContaining("no host called b");
    assertThat(admitted).isEmpty();
  }

  @Test
  void anAgentTellsAnotherJobsHeadNothing() throws IOException {
    HeadAddress otherJob =
        new HeadAddress(
            server.address().addresses(),
            server.address().port(),
            JobCertificate.create().fingerprint());

    assertThatThrownBy(() -> call(otherJob, "a", secret.value()))
        .hasMessageContaining("not this job's head");
    assertThat(admitted).isEmpty();
  }

  @Test
  void silentAndGarbledConnectionsHoldNobodyUp() throws Exception {
    byte[] garbage = new byte[4096];
    new Random(1).nextBytes(garbage);
    try (Socket silent = new Socket(LOOPBACK, server.address().port());
        Socket garbled = new Socket(LOOPBACK, server.address().port())) {
      garbled.getOutputStream().write(garbage);

      call(server.address(), "a", secret.value()).out().write(7);

      assertThat(admitted.take().in().read()).isEqualTo(7);
      server.close();
      assertThat(silent.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void moreSilentConnectionsThanThereAreTurnsHoldNobodyUp() throws Exception {
    List<Socket> silent = new ArrayList<>();
    while (silent.size() < 300) {
      silent.add(new Socket(LOOPBACK, server.address().port()));
    }

    call(server.address(), "a", secret.value()).out().write(7);

    assertThat(admitted.take().in().read()).isEqualTo(7);
    silent.forEach(Background::discard);
  }

  @Test
  void aSecretWhoseFolderIsTakenGoesBesideIt(@TempDir Path cache) throws IOException {
    try (JobSecret second = new JobSecret(Files.createFile(cache.resolve("jmpirun")))) {
      assertThat(second.file()).hasParent(cache).hasContent(second.value());
    }
  }

  @Test
  void withoutTheVariableTheSecretPassesThroughAPrivateFile() throws Exception {
    call(server.address(), "a", "").out().write(7);

    assertThat(admitted.take().in().read()).isEqualTo(7);
    assertThat(Files.getPosixFilePermissions(secret.file()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    server.close();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aBugWhileAnsweringReachesTheThreadsOwner() {
    assertThatThrownBy(() -> call(server.address(), "bug", secret.value()))
        .isInstanceOf(IOException.class);
    assertThat(died.join()).hasMessage("a bug");
  }

  private Optional<Consumer<Channel>> place(String name, InetAddress address) {
    if (name.equals("bug")) {
      throw new IllegalStateException("a bug");
    }
    return name.equals("a") ? Optional.of(admitted::add) : Optional.empty();
  }

  private static Channel call(HeadAddress head, String name, String secret) throws IOException {
    return CallbackClient.call(head, name, Map.of(JobSecret.VARIABLE, secret));
  }
}
