package org.jmpirun.e2e.providers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.SavedHost;
import org.jmpirun.providers.select.ProviderRoute;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each cell of the matrix in docs/providers.md against what jmpirun does on two hosts. */
class ProviderMatrixTest {
  private static final List<MpiLibrary> COLUMNS =
      List.of(
          MpiLibrary.OPEN_MPI_4,
          MpiLibrary.OPEN_MPI_5,
          MpiLibrary.MPICH_4,
          MpiLibrary.MPICH_5,
          MpiLibrary.INTEL);

  private final Cluster cluster = Cluster.shared();

  /** A cell reads "refused", or the driver, a comma, and "documents" or how it "ran". */
  record Pair(String provider, MpiLibrary library, String cell) {
    String driver() {
      return cell.split(",", -1)[0];
    }

    boolean ran() {
      return cell.contains(", ran");
    }

    boolean needsHardware() {
      return !provider.equals("tcp");
    }
  }

  static Stream<Pair> pairs() throws IOException {
    List<Pair> pairs = new ArrayList<>();
    for (String line : Files.readAllLines(Project.HOME.resolve("docs/providers.md"))) {
      String[] cells = line.replace("`", "").split(" *\\| *", -1);
      if (cells.length == COLUMNS.size() + 3 && ProviderRoute.PROVIDERS.contains(cells[1])) {
        COLUMNS.forEach(
            library -> pairs.add(new Pair(cells[1], library, cells[2 + COLUMNS.indexOf(library)])));
      }
    }
    return pairs.stream();
  }

  static List<Pair> pairsThatRan() throws IOException {
    return Sample.of(pairs().filter(Pair::ran).toList(), 2);
  }

  static List<Pair> pairsThatNeedHardware() throws IOException {
    return Sample.of(pairs().filter(Pair::needsHardware).toList(), 2);
  }

  static List<Pair> pairsThatNeverRan() throws IOException {
    return Sample.of(pairs().filter(pair -> !pair.ran()).toList(), 2);
  }

  @Test
  void theMatrixHasEveryPairAndTcpRanOnAll() throws IOException {
    assertThat(pairs())
        .hasSize(ProviderRoute.PROVIDERS.size() * COLUMNS.size())
        .allMatch(pair -> pair.ran() || pair.needsHardware());
  }

  @ParameterizedTest
  @MethodSource("pairsThatRan")
  void carriesTheBytes(Pair pair) throws IOException {
    long before = cluster.node("a").bytesReceived();
    Result result = job(pair).env(softwareTransport(pair)).run().succeeded();
    assertThat(cluster.node("a").bytesReceived() - before).isGreaterThan(Traffic.BYTES);
    assertThat(result.lines()).contains(Traffic.DELIVERED);
    assertThat(result.out()).contains("libfabric provider: " + pair.provider());
    assertThat(result.out() + result.err()).doesNotContain("FI_PSM3_UUID was not", "UCX  WARN");
    assertThat(transport(result)).contains(pair.driver(), "eth0 (10.77.0.0/24)");
    assertThat(result.err().lines().filter(line -> line.startsWith("jmpirun: ")))
        .hasSize(pair.library() == MpiLibrary.MPICH_4 ? 1 : 0)
        .allMatch(notice -> notice.contains("can hang in MPI_Finalize"));
  }

  /** Not even asking for a software transport lets these through on this machine. */
  @ParameterizedTest
  @MethodSource("pairsThatNeverRan")
  void isRefusedBeforeRanksStart(Pair pair) throws IOException {
    Result result = job(pair).env(softwareTransport(pair)).run();
    result.refused(
        125,
        "provider " + pair.provider() + " cannot be used",
        "head, a: ",
        "What would work: ",
        "--provider tcp");
    assertThat(result.out()).isEmpty();
  }

  /**
   * The saved host claims the port, so the library gets the real settings and finds no hardware.
   */
  @ParameterizedTest
  @MethodSource("pairsThatNeedHardware")
  void neverFallsBackInSilence(Pair pair) {
    SavedHost host = SavedHost.in(cluster.newFolder());
    Path root =
        (pair.provider().equals("psm2") ? host.omniPath("hfi1_0") : host.infiniBand("mlx5_0", 100))
            .root();
    Result result = job(pair).env("JMPIRUN_SYSROOT", root).run();
    if (pair.cell().equals("refused")) {
      result.refused(125, "head, a: ", "was built without");
    } else {
      assertThat(transport(result))
          .startsWith(pair.driver())
          .contains("100 Gbit/s, active on 2 of 2 hosts");
      assertThat(result.code()).as("%s", result).isNotZero();
      assertThat(result.out()).doesNotContain(Traffic.DELIVERED);
    }
  }

  private Command job(Pair pair) {
    return cluster.unpinned(
        "--hosts",
        "head,a",
        "--ppn",
        1,
        "--debug",
        1,
        "--provider",
        pair.provider(),
        Traffic.program(pair.library()),
        cluster.newFolder());
  }

  private Map<String, String> softwareTransport(Pair pair) throws IOException {
    if (pair.provider().equals("mlx")) {
      return Map.of("UCX_TLS", "tcp,self");
    } else if (!pair.provider().equals("psm3")) {
      return Map.of();
    } else if (pair.library() == MpiLibrary.INTEL) {
      return Map.of("PSM3_HAL", "sockets");
    }
    // Only Intel's libfabric comes with psm3; the others borrow its plug-in.
    Path plugIns = cluster.newFolder();
    Files.createSymbolicLink(
        plugIns.resolve("libpsm3-fi.so"), MpiLibrary.INTEL.home().resolve("lib/libpsm3-fi.so"));
    return Map.of("PSM3_HAL", "sockets", "FI_PROVIDER_PATH", plugIns.toString());
  }

  private static String transport(Result result) {
    return result.lines().stream()
        .filter(line -> line.contains("Transport: "))
        .map(line -> line.split("Transport: ", -1)[1])
        .findFirst()
        .orElseThrow(() -> new AssertionError("no Transport line: " + result));
  }
}
