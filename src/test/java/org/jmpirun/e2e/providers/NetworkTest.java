package org.jmpirun.e2e.providers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.cluster.Node;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.SavedHost;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Two hosts whose real network is a bridge named virbr0. Each also has Docker's address, and a
 * second link that only {@code --iface} prefers.
 */
class NetworkTest {
  private static Cluster cluster;

  @BeforeAll
  static void startHosts() {
    cluster = Cluster.start("x", "y");
    ip(
        cluster.head(),
        "link add br-two type veth peer name br-two netns " + cluster.node("y").pid());
    for (int number = 1; number <= 2; number++) {
      Node node = cluster.node(number == 1 ? "x" : "y");
      ip(node, "link set eth0 down", "link set eth0 name virbr0 up");
      ip(
          node,
          "link add docker0 up type veth peer name inside",
          "link set inside up",
          "address add 172.17.0.1/16 dev docker0");
      ip(node, "address add 10.78.0." + number + "/24 dev br-two", "link set br-two up");
    }
  }

  @AfterAll
  static void endHosts() throws IOException {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void aBridgeCarriesTheJobAndTheReportProvesIt() {
    Result result = job("--debug", 2).run();
    assertCarriedBy("virbr0", result);
    assertThat(result.err()).isEmpty();
  }

  @Test
  void ifaceMovesTheTrafficOnEveryKindOfDriver() {
    for (MpiLibrary library :
        List.of(MpiLibrary.OPEN_MPI_5, MpiLibrary.MPICH_4, MpiLibrary.INTEL)) {
      assertCarriedBy("br-two", jobOn(library, "--debug", 2, "--iface", "10.78.0.0/16").run());
    }
  }

  @Test
  void aHostFilesIfhnMovesTheTraffic() throws IOException {
    Path hosts =
        Files.writeString(
            cluster.newFolder().resolve("hosts"), "x ifhn=10.78.0.1\ny ifhn=10.78.0.2\n");
    assertCarriedBy(
        "br-two",
        cluster
            .unpinned(
                "-f", hosts, "--debug", 2, Traffic.program(MpiLibrary.MPICH_4), cluster.newFolder())
            .run());
  }

  @Test
  void aUsersOwnTransportAndExclusionStand() {
    Result result =
        job(
                "--debug",
                2,
                "--mca",
                "btl",
                "tcp,self",
                "--mca",
                "osc",
                "pt2pt",
                "--mca",
                "btl_tcp_if_exclude",
                "lo,docker0,virbr0")
            .run();
    assertCarriedBy("br-two", result);
    assertThat(result.out()).contains("Transport: chosen by Open MPI 4", "OMPI_MCA_btl=tcp,self");
  }

  @Test
  void aMissingInterfaceIsRefusedWithThoseThatExist() {
    job("--iface", "ib0").run().refused(125, "x, y: --iface ib0", "virbr0 10.77.0.0/24");
  }

  @Test
  void aPortThatUcxCannotOpenIsRefusedByNameAndWarnedOfUnderAuto() {
    Path devices =
        SavedHost.in(cluster.newFolder()).infiniBand("mlx5_0", 100).root().resolve("sys/class");
    try (var _ = cluster.node("x").replace("/sys/class", devices);
        var _ = cluster.node("y").replace("/sys/class", devices)) {
      job("--provider", "mlx")
          .run()
          .refused(125, "x, y: UCX 1.", "cannot open mlx5_0", "What would work: --provider tcp.");
      Result result = job("--debug", 2).run();
      assertCarriedBy("virbr0", result);
      assertThat(result.out()).contains("y mlx5_0:1: sent 0 B, received 0 B");
      assertThat(result.err())
          .contains("using tcp", "fast ports stayed idle while the job ran (x, y: mlx5_0:1)");
    }
  }

  private static void assertCarriedBy(String name, Result result) {
    assertThat(result.succeeded().lines()).contains(Traffic.DELIVERED);
    assertThat(result.out())
        .contains("other jobs share")
        .containsPattern(" y " + name + ": sent .*, received 4\\.\\d\\d MB");
  }

  private static Command job(Object... options) {
    return jobOn(MpiLibrary.OPEN_MPI_4, options);
  }

  private static Command jobOn(MpiLibrary library, Object... options) {
    return cluster.unpinned(
        "--hosts",
        "x,y",
        "--ppn",
        1,
        List.of(options),
        Traffic.program(library),
        cluster.newFolder());
  }

  private static void ip(Node node, String... commands) {
    node.command("ip", "-batch", "-").stdin(String.join("\n", commands) + "\n").run().succeeded();
  }
}
