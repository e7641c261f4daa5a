package org.jmpirun.launcher.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jmpirun.launcher.job.model.Agents;
import org.jmpirun.launcher.job.model.SendWindow;
import org.jmpirun.launcher.protocol.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class FileSenderTest implements Agents {
  private final List<BlockingQueue<Order.FilePiece>> received =
      List.of(new LinkedBlockingQueue<>(), new LinkedBlockingQueue<>());
  private final SendWindow window = new SendWindow(this);
  private final FileSender sender = new FileSender(window);

  @Override
  public boolean anySilent() {
    return false;
  }

  @Override
  public int count() {
    return received.size();
  }

  @Override
  public void send(BitSet hosts, Order order) {
    hosts.stream().forEach(host -> received.get(host).add((Order.FilePiece) order));
  }

  @Test
  void aHostThatWritesSlowlyIsSentOnlyAWindowAheadAndStillGetsEverything(@TempDir Path folder)
      throws Exception {
    byte[] content = new byte[3 * FileSender.WINDOW_BYTES + 5];
    new Random(1).nextBytes(content);
    Path source = Files.write(folder.resolve("data"), content);
    sender.add(0, source, Path.of("copy"));
    sender.add(1, source, Path.of("copy"));
    Thread sending = Thread.ofPlatform().daemon().start(sender::sendAll);
    while (sending.isAlive() && sending.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(1);
    }
    assertThat(received.get(0).stream().mapToInt(piece -> piece.bytes().length).sum())
        .isBetween(1, FileSender.WINDOW_BYTES);

    window.drop(1);
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    while (copy.size() < content.length) {
      Order.FilePiece piece = received.get(0).take();
      assertThat(piece.first()).isEqualTo(copy.size() == 0);
      copy.write(piece.bytes());
      window.acknowledged(0, piece.cost());
    }
    sending.join();
    assertThat(Arrays.mismatch(copy.toByteArray(), content)).isEqualTo(-1);
  }
}
