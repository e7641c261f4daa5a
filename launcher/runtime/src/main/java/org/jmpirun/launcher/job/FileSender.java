package org.jmpirun.launcher.job;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.job.model.SendWindow;
import org.jmpirun.launcher.protocol.Order;

/** Copies files to the hosts that can't see them, reading each once for all and in pieces. */
final class FileSender {
  /** The most that waits for a host, in the head's queue and the agent's together. */
  static final int WINDOW_BYTES = 4 << 20;

  private static final int PIECE_BYTES = 256 << 10;

  /** By source, and then by the copy's path within the job's folder, the hosts that want it. */
  private final Map<Path, Map<Path, BitSet>> copies = new LinkedHashMap<>();

  private final SendWindow window;

  FileSender(SendWindow window) {
    this.window = window;
  }

  /** The source is a file or a folder, and the target a path within the job's folder. */
  void add(int host, Path source, Path target) {
    copies
        .computeIfAbsent(source, _ -> new LinkedHashMap<>())
        .computeIfAbsent(target, _ -> new BitSet())
        .set(host);
  }

  boolean isEmpty() {
    return copies.isEmpty();
  }

  /**
   * Returns when every host has written its files, or has been dropped from the window.
   *
   * @throws Refusal if a source can't be read
   */
  void sendAll() {
    copies.forEach(
        (source, targets) -> targets.forEach((target, hosts) -> sendTree(source, target, hosts)));
    copies.values().forEach(all -> all.values().forEach(hosts -> window.awaitAtMost(hosts, 0)));
  }

  private void sendTree(Path source, Path target, BitSet hosts) {
    try (Stream<Path> tree = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        sendFile(file, target.resolve(source.relativize(file)).toString(), hosts);
      }
    } catch (IOException e) {
      throw refusal(source, e);
    } catch (UncheckedIOException e) {
      throw refusal(source, Objects.requireNonNull(e.getCause()));
    }
  }

  private void sendFile(Path file, String target, BitSet hosts) throws IOException {
    boolean executable = Files.isExecutable(file);
    try (InputStream in = Files.newInputStream(file)) {
      boolean first = true;
      boolean more = true;
      while (more && window.awaitAtMost(hosts, WINDOW_BYTES - PIECE_BYTES)) {
        var piece = new Order.FilePiece(target, executable, first, in.readNBytes(PIECE_BYTES));
        window.send(hosts, piece, piece.cost());
        first = false;
        more = piece.bytes().length == PIECE_BYTES;
      }
    }
  }

  private static Refusal refusal(Path source, IOException failure) {
    return Refusal.badInput(
        "cannot read "
            + source
            + " to send it to the hosts: "
            + IoFailures.reason(failure)
            + ". Check the path.");
  }
}
