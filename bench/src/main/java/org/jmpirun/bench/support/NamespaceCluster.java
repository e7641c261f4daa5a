package org.jmpirun.bench.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jmpirun.base.Installation;

/**
 * The tests' cluster of namespaces, each with a real sshd: a head and further hosts. Needs root.
 */
public final class NamespaceCluster implements AutoCloseable {
  private static final String SCRIPT =
      Installation.current().home().resolve("src/test/resources/cluster/cluster").toString();

  private final List<String> hosts;
  private final Process script;
  private final Path folder;

  /** Ends the benchmark with a message where no cluster can be made. */
  public NamespaceCluster(int hostCount) throws IOException {
    hosts = IntStream.rangeClosed(1, hostCount).mapToObj(number -> "n" + number).toList();
    List<String> words = new ArrayList<>(List.of(SCRIPT, "up", "head"));
    words.addAll(hosts);
    script = new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String answer = script.inputReader(UTF_8).readLine();
    if (answer == null) {
      System.err.println(
          "bench/run: cannot make a cluster of namespaces, for the reason above. Run as root, after"
              + " bin/test has installed sshd and iproute2.");
      System.exit(2);
    }
    folder = Path.of(answer);
  }

  /** A folder that all hosts see, and that goes with them. */
  public Path folder() {
    return folder;
  }

  /** All but the head. */
  public List<String> hosts() {
    return hosts;
  }

  /** The process that starts is the command's own. */
  public ProcessBuilder onHead(List<String> command) {
    List<String> words = new ArrayList<>(List.of(SCRIPT, "on", folder.toString(), "root@head"));
    words.addAll(command);
    return new ProcessBuilder(words).directory(folder.toFile());
  }

  /** The sshd that listens on each host, the head included. */
  public List<ProcessHandle> sshds() throws IOException {
    List<ProcessHandle> sshds = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder.resolve("pids"))) {
      for (Path file : files) {
        sshds.add(ProcessHandle.of(Long.parseLong(Files.readString(file).strip())).orElseThrow());
      }
    }
    return sshds;
  }

  @Override
  public void close() throws IOException {
    script.getOutputStream().close();
    script.onExit().join();
  }
}
