package org.jmpirun.launcher.bootstrap.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The user's and the system's known_hosts files, each read once. */
final class KnownHosts {
  private static final int SSH_PORT = 22;

  private final Map<Path, List<KnownHostLine>> files = new ConcurrentHashMap<>();

  /** The lines that speak of a host. */
  List<KnownHostLine> about(SshConfig config) {
    return covering(config, nameOf(config));
  }

  /** Why the host must not be trusted with this key, if so. A new key is recorded if allowed. */
  Optional<SshFault> judge(SshConfig config, String type, String key) {
    List<KnownHostLine> lines = about(config);
    List<KnownHostLine> withoutPort = covering(config, plainNameOf(config));
    if (holds(lines, "@revoked", key) || holds(withoutPort, "@revoked", key)) {
      return Optional.of(SshFault.REVOKED_KEY);
    }
    if (lines.stream().anyMatch(line -> line.marker().isEmpty())) {
      return holds(lines, "", key) ? Optional.empty() : Optional.of(SshFault.CHANGED_KEY);
    }
    if (holds(withoutPort, "", key)) {
      return Optional.empty();
    }
    if (!config.acceptsNewKeys()) {
      return Optional.of(SshFault.UNKNOWN_KEY);
    }
    config.files("UserKnownHostsFile").stream()
        .findFirst()
        .ifPresent(f -> add(f, config, type, key));
    return Optional.empty();
  }

  private synchronized void add(Path file, SshConfig config, String type, String key) {
    String name =
        config.isOn("HashKnownHosts") ? KnownHostLine.hashed(nameOf(config)) : nameOf(config);
    String before = text(file);
    String gap = before.isEmpty() || before.endsWith("\n") ? "" : "\n";
    try {
      Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
      Files.writeString(file, gap + name + " " + type + " " + key + "\n", CREATE, APPEND);
    } catch (IOException readOnly) {
      // As with ssh, the user's setting accepts the key whether or not it can be kept.
    }
  }

  private List<KnownHostLine> covering(SshConfig config, String name) {
    return Stream.of("UserKnownHostsFile", "GlobalKnownHostsFile")
        .flatMap(keyword -> config.files(keyword).stream())
        .flatMap(file -> files.computeIfAbsent(file, KnownHosts::read).stream())
        .filter(line -> line.covers(name))
        .toList();
  }

  private static boolean holds(List<KnownHostLine> lines, String marker, String key) {
    return lines.stream().anyMatch(line -> line.marker().equals(marker) && line.key().equals(key));
  }

  private static String nameOf(SshConfig config) {
    return config.isOn("HostKeyAlias") || config.port() == SSH_PORT
        ? plainNameOf(config)
        : "[" + plainNameOf(config) + "]:" + config.port();
  }

  private static String plainNameOf(SshConfig config) {
    String keyword = config.isOn("HostKeyAlias") ? "HostKeyAlias" : "HostName";
    return config.value(keyword).toLowerCase(Locale.ROOT);
  }

  private static List<KnownHostLine> read(Path file) {
    return text(file).lines().flatMap(line -> KnownHostLine.parse(line).stream()).toList();
  }

  private static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException absent) {
      return "";
    }
  }
}
