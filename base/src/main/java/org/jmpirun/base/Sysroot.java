package org.jmpirun.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A host's {@code /proc} and {@code /sys}, live or saved. What it lacks is unknown, no error. */
public record Sysroot(Path root) {
  public static final Sysroot LIVE = new Sysroot(Path.of("/"));

  public boolean isLive() {
    return root.equals(LIVE.root);
  }

  /** The stripped text of a file such as {@code sys/class/net/eth0/speed}. */
  public Optional<String> read(String relativePath) {

    try (InputStream in = Files.newInputStream(root.resolve(relativePath))) {
      return Optional.of(new String(in.readAllBytes(), UTF_8).strip());
    } catch (IOException unknown) {
      return Optional.empty();
    }
  }

  /** The stripped rest of the file's first line that starts with a label, such as "MemTotal:". */
  public Optional<String> field(String relativePath, String label) {
    return read(relativePath)
        .orElse("")
        .lines()
        .filter(line -> line.startsWith(label))
        .findFirst()
        .map(line -> line.substring(label.length()).strip());
  }

  public String hostName() {
    return read("proc/sys/kernel/hostname").orElse("localhost");
  }

  /** The sorted names in a folder. */
  public List<String> list(String relativePath) {
    String[] names =
        Objects.requireNonNullElse(root.resolve(relativePath).toFile().list(), new String[0]);
    Arrays.sort(names);
    return List.of(names);
  }
}
