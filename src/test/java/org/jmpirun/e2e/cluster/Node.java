package org.jmpirun.e2e.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Command;

/** One host of a {@link Cluster}. Its process ids are the machine's, so tests can signal them. */
public final class Node {
  private final Path clusterFolder;
  private final String name;
  private final int number;
  private final long pid;
  private final List<Path> temporaryFilesAtStart;
  private final List<ProcessHandle> daemons = new ArrayList<>();

  /** Undoes a change to a host. Write {@code try (var _ = node.cut())}. */
  public interface Change extends AutoCloseable {
    @Override
    void close();
  }

  Node(Path clusterFolder, String name, int number) {
    this.clusterFolder = clusterFolder;
    this.name = name;
    this.number = number;
    pid = readNumber(clusterFolder.resolve("pids").resolve(name));
    temporaryFilesAtStart = temporaryFiles();
  }

  /** Its address on eth0. */
  public String address() {
    return "10.77.0." + number;
  }

  /** Its sshd, by which {@code ip link ... netns PID} finds its network. */
  public long pid() {
    return pid;
  }

  /** A command to run here as root. The process that starts is the command's own. */
  public Command command(Object... words) {
    return commandAs("root", words);
  }

  public Command commandAs(String user, Object... words) {
    return on(user, Command.of(words));
  }

  /** Moves a command to this host. */
  public Command on(String user, Command command) {
    return command.under(Cluster.SCRIPT, "on", clusterFolder, user + "@" + name);
  }

  /** The path by which this JVM reaches one of the host's files, such as {@code /tmp/x}. */
  public Path file(String absolutePath) {
    return Path.of("/proc/" + pid + "/root" + absolutePath);
  }

  /** Every live process here but its daemons. */
  public List<ProcessHandle> processes() {
    Optional<Path> network = networkOf(pid);
    return ProcessHandle.allProcesses()
        .filter(p -> p.pid() != pid && !daemons.contains(p))
        .filter(p -> network.isPresent() && networkOf(p.pid()).equals(network))
        .toList();
  }

  /** The processes whose command line holds the text, such as {@code AgentMain}. */
  public List<ProcessHandle> processes(String text) {
    return processes().stream().filter(process -> commandLine(process).contains(text)).toList();
  }

  /** The processes here, and what is new in /tmp and /dev/shm. */
  public List<String> leftovers() {
    return Stream.concat(
            processes().stream().map(Node::commandLine),
            newTemporaryFiles().stream().map(Path::toString))
        .toList();
  }

  public long bytesSent() {
    return readNumber(file("/sys/class/net/eth0/statistics/tx_bytes"));
  }

  public long bytesReceived() {
    return readNumber(file("/sys/class/net/eth0/statistics/rx_bytes"));
  }

  /** Drops every packet to and from the host, with no sign on either side. */
  public Change cut() {
    onSwitch("ip", "link", "set", port(), "nomaster");
    return () -> onSwitch("ip", "link", "set", port(), "master", "br0");
  }

  /** Limits both directions to a rate as tc writes it, such as {@code 10mbit}. */
  public Change slow(String rate) {
    List<String> limit = List.of("root", "tbf", "rate", rate, "burst", "128k", "latency", "200ms");
    onSwitch("tc", "qdisc", "add", "dev", port(), limit);
    command("tc", "qdisc", "add", "dev", "eth0", limit).run().succeeded();
    return () -> {
      onSwitch("tc", "qdisc", "del", "dev", port(), "root");
      command("tc", "qdisc", "del", "dev", "eth0", "root").run().succeeded();
    };
  }

  /** Shows a saved file or folder in the place of one that exists, such as /proc/cpuinfo. */
  public Change replace(Object path, Path saved) {
    return mount(path, "--bind", saved);
  }

  /** Shows an empty folder in the place of this one. */
  public Change hide(Object folder) {
    return mount(folder, "--types=tmpfs", "tmpfs");
  }

  /** What runs now belongs to the host, and is no leftover. */
  void keepRunningProcesses() {
    daemons.addAll(processes());
  }

  void removeLeftovers() {
    processes().forEach(ProcessHandle::destroyForcibly);
    newTemporaryFiles().forEach(path -> Command.of("rm", "-rf", path).run().succeeded());
  }

  @Override
  public String toString() {
    return name;
  }

  private Change mount(Object target, String option, Object source) {
    List<Object> enter = List.of("nsenter", "--target", pid, "--mount");
    Command.of(enter, "mount", option, source, target).run().succeeded();
    return () -> Command.of(enter, "umount", "--lazy", target).run().succeeded();
  }

  private String port() {
    return "p" + number;
  }

  private void onSwitch(Object... words) {
    long switchPid = readNumber(clusterFolder.resolve("switch"));
    Command.of("nsenter", "--target", switchPid, "--net", List.of(words)).run().succeeded();
  }

  private List<Path> newTemporaryFiles() {
    return temporaryFiles().stream().filter(f -> !temporaryFilesAtStart.contains(f)).toList();
  }

  private List<Path> temporaryFiles() {
    List<Path> files = new ArrayList<>();
    for (String folder : List.of("/tmp", "/dev/shm")) {
      try (Stream<Path> entries = Files.list(file(folder))) {
        // Any JVM leaves this folder, which is empty once it has ended.
        entries.filter(f -> !f.toString().contains("/hsperfdata_")).forEach(files::add);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return files;
  }

  private static String commandLine(ProcessHandle process) {
    return process.info().commandLine().orElse("process " + process.pid());
  }

  private static Optional<Path> networkOf(long process) {
    try {
      return Optional.of(Files.readSymbolicLink(Path.of("/proc/" + process + "/ns/net")));
    } catch (IOException ended) {
      return Optional.empty();
    }
  }

  private static long readNumber(Path file) {
    try {
      return Long.parseLong(Files.readString(file).strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
