package org.jmpirun.e2e.cluster;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;

/** Real Grid Engine, as {@code resources/cluster/grid-engine} sets it up on head, a and b. */
final class GridEngineCluster implements AutoCloseable {
  private final Cluster cluster;
  private final Path folder;

  GridEngineCluster() {
    assumeTrue(
        Files.exists(Path.of("/usr/sbin/sge_execd")) || System.getenv("CI") != null,
        "Grid Engine is not installed");
    cluster = Cluster.start("head", "a", "b");
    folder = cluster.newFolder();
    Path script = Project.resource("cluster/grid-engine");
    command("head", "root", script, "master").run().succeeded();
    List.of("a", "b").forEach(host -> command(host, "root", "sge_execd").run().succeeded());
    command("head", "root", script, "await-hosts").run().succeeded();
    List.of("head", "a", "b").forEach(name -> cluster.node(name).keepRunningProcesses());
  }

  Cluster cluster() {
    return cluster;
  }

  /** A command that can use Grid Engine, run on a host in a folder that all hosts share. */
  Command command(String host, String user, Object... words) {
    return cluster.node(host).commandAs(user, words).in(folder).env("SGE_ROOT", folder);
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }
}
