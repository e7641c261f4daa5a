package org.jmpirun.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Yielding.yielding;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jspecify.annotations.Nullable;

/**
 * Hosts made of namespaces, each with a real sshd; {@code resources/cluster/cluster} describes
 * them. The users are root, alice and bob (bash), carol (tcsh) and fred (fish). A cluster ends with
 * this JVM at the latest.
 */
public final class Cluster implements AutoCloseable {
  static final Path SCRIPT = Project.resource("cluster/cluster");
  private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(60);

  private static @Nullable Cluster shared;

  private final Process script;
  private final Path folder;
  private final Map<String, Node> nodes = new LinkedHashMap<>();

  private Cluster(List<String> names) throws IOException {
    List<String> words = new ArrayList<>(List.of(SCRIPT.toString(), "up"));
    words.addAll(names);
    ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    script = builder.start();
    String answer = String.valueOf(script.inputReader(UTF_8).readLine());
    assertThat(answer).as("the cluster's folder").startsWith("/var/tmp/");
    folder = Path.of(answer);
    for (String name : names) {
      nodes.put(name, new Node(folder, name, nodes.size() + 1));
    }
  }

  /** The hosts head, a, b and c. A test undoes what it changes on them, and doesn't close this. */
  public static synchronized Cluster shared() {
    if (shared == null) {
      shared = start("head", "a", "b", "c");
    }
    return shared;
  }

  /** A cluster of the caller's own, whose first host is the head. Outside CI it may skip. */
  public static Cluster start(String... names) {
    Result probe = Command.of("sh", "-c", "unshare --net --mount true && ls /usr/sbin/sshd").run();
    assumeTrue(
        probe.code() == 0 || System.getenv("CI") != null,
        "a test cluster needs root, namespaces and sshd: " + probe.err());
    try {
      return new Cluster(List.of(names));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Node head() {
    return nodes.values().iterator().next();
  }

  public Node node(String name) {
    Node node = nodes.get(name);
    if (node == null) {
      throw new IllegalArgumentException(name + " is not among " + nodes.keySet());
    }
    return node;
  }

  /** Runs jmpirun on the head, as root. */
  public Command jmpirun(Object... arguments) {
    return jmpirunAs("root", arguments);
  }

  /** The hosts share their cores, so pinned ranks would all spin on the first. These take turns. */
  public Command unpinned(Object... arguments) {
    return yielding(jmpirun("--bind-to", "none", List.of(arguments)));
  }

  public Command jmpirunAs(String user, Object... arguments) {
    return head().commandAs(user, Project.bin("jmpirun"), List.of(arguments));
  }

  public Path home(String user) {
    return folder.resolve("home").resolve(user);
  }

  /** A new folder that every host and user can write. JUnit's own are in /tmp, which hosts lack. */
  public Path newFolder() {
    try {
      return Files.setPosixFilePermissions(
          Files.createTempDirectory(folder, "shared"),
          PosixFilePermissions.fromString("rwxrwxrwx"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until no host has a leftover process or temporary file, else fails and lists them. */
  public void assertNothingLeft() {
    Instant deadline = Instant.now().plus(CLEAN_UP_LIMIT);
    while (!leftovers().isEmpty() && Instant.now().isBefore(deadline)) {
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
    List<String> leftovers = leftovers();
    // One test's leftovers must not fail the tests after it.
    nodes.values().forEach(Node::removeLeftovers);
    assertThat(leftovers).as("left on the hosts").isEmpty();
  }

  Path folder() {
    return folder;
  }

  private List<String> leftovers() {
    return nodes.values().stream()
        .flatMap(node -> node.leftovers().stream().map(what -> node + ": " + what))
        .toList();
  }

  @Override
  public void close() throws IOException {
    script.getOutputStream().close();
    script.onExit().join();
  }
}
