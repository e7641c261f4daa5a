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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.link.Channel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class CallbackServerTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final BlockingQueue<Channel> admitted = new LinkedBlockingQueue<>();
  private final Path folder;
  private final JobSecret secret;
  private final CallbackServer board;

  CallbackServerTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    secret = new JobSecret(folder);
    board = new CallbackServer(List.of(LOOPBACK), secret, Duration.ofMinutes(1));
    Threads.start(
        "board",
        () ->
            board.serve(
                (name, _) -> name.equals("a") ? Optional.of(admitted::add) : Optional.empty()));
  }

  @AfterEach
  void closeBoard() {
    board.close();
  }

  @Test
  void anAgentWithTheSecretGetsALinkThatOutlivesTheSwitchboard() throws Exception {
    Channel agent = call(board.address(), "a", secret.value());
    Channel head = admitted.take();
    board.close();

    agent.out().write(7);
    head.out().write(9);

    assertThat(List.of(head.in().read(), agent.in().read())).containsExactly(7, 9);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aWrongSecretOrAnUnawaitedHostIsTurnedAway() {
    assertThatThrownBy(() -> call(board.address(), "a", "guess"))
        .hasMessageContaining("does not accept");
    assertThatThrownBy(() -> call(board.address(), "b", secret.value()))
        .hasMessageContaining("no host called b");
    assertThat(admitted).isEmpty();
  }

  @Test
  void anAgentTellsAnotherJobsHeadNothing() throws IOException {
    HeadAddress otherJob =
        new HeadAddress(
            board.address().addresses(),
            board.address().port(),
            JobCertificate.create().fingerprint());

    assertThatThrownBy(() -> call(otherJob, "a", secret.value()))
        .hasMessageContaining("not this job's head");
    assertThat(admitted).isEmpty();
  }

  @Test
  void silentAndGarbledConnectionsHoldNobodyUp() throws Exception {
    byte[] garbage = new byte[4096];
    new Random(1).nextBytes(garbage);
    try (Socket silent = new Socket(LOOPBACK, board.address().port());
        Socket garbled = new Socket(LOOPBACK, board.address().port())) {
      garbled.getOutputStream().write(garbage);

      call(board.address(), "a", secret.value()).out().write(7);

      assertThat(admitted.take().in().read()).isEqualTo(7);
      board.close();
      assertThat(silent.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void withoutTheVariableTheSecretPassesThroughAPrivateFile() throws Exception {
    call(board.address(), "a", "").out().write(7);

    assertThat(admitted.take().in().read()).isEqualTo(7);
    assertThat(Files.getPosixFilePermissions(secret.file()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    board.close();
    assertThat(folder).isEmptyDirectory();
  }

  private static Channel call(HeadAddress head, String name, String secret) throws IOException {
    return CallbackClient.call(head, name, Map.of(JobSecret.VARIABLE, secret));
  }
}
