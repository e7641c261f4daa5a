package org.jmpirun.e2e.wireup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.wireup.Worlds.assertOneWorld;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.SampledLibraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TwoHostWorldTest {
  private static final String OPEN_MPIS = "org.jmpirun.e2e.wireup.Worlds#openMpis";

  private final Cluster cluster = Cluster.shared();

  @ParameterizedTest
  @SampledLibraries
  void ranksDealtRoundTheHostsKnowWhoSharesTheirMemory(MpiLibrary library) throws IOException {
    Path world = library.compile("world");
    Path gate = cluster.newFolder().resolve("finalize");

    try (Running job =
        cluster.unpinned("--hosts", "head,a", "--map-by", "node", "-n", 3, world, gate).start()) {
      // Over TCP, MPICH 4.0 can hang if one rank finalizes while another is still in a call.
      job.until("three lines", () -> job.out().lines().count() == 3 || !job.process().isAlive());
      Files.createFile(gate);
      assertOneWorld(job.await(), 'h', 'a', 'h');
    }
  }

  @ParameterizedTest
  @MethodSource(OPEN_MPIS)
  void ranksFetchEachOthersAddressesWhenNoFenceCollectsThem(MpiLibrary library) {
    Result result =
        cluster
            .unpinned("--hosts", "head:1,a:2", library.compile("world"))
            .env("OMPI_MCA_pmix_base_async_modex", 1)
            .env("OMPI_MCA_pmix_base_collect_data", 0)
            .run();

    assertOneWorld(result, 'h', 'a', 'a');
  }

  static List<MpiLibrary> pmiLibraries() {
    return Sample.of(List.of(MpiLibrary.MPICH_5, MpiLibrary.INTEL), 1);
  }

  /** The wrapper's 7 MB stay with the head, and so does what the library puts along with them. */
  @ParameterizedTest
  @MethodSource("pmiLibraries")
  void ranksGetTheValuesThatALargeBarrierLeftWithTheHead(MpiLibrary library) {
    String wrapper =
        """
        exec 3<>/dev/tcp/${PMI_PORT/://}
        echo "cmd=initack pmiid=$PMI_RANK" >&3
        for i in {1..40}; do printf 'cmd=put key=%s value=%060000d\\n' $PMI_RANK-$i 0; done >&3
        [[ $(head -44 <&3 | grep -c 'put_result rc=0') == 40 ]] && exec "$0" 3>&-
        """;
    List<Object> program = List.of("bash", "-c", wrapper, library.compile("world"));
    assertOneWorld(
        cluster.unpinned("--hosts", "head:1,a:2", "--mpi", library.home(), program).run(),
        'h',
        'a',
        'a');
  }

  @Test
  void hostsWhoseNamesDifferOnlyAfterADotStayApart() throws IOException {
    try (Cluster own = Cluster.start("w.1.test", "w.2.test")) {
      Path world = MpiLibrary.OPEN_MPI_5.compile("world");

      assertOneWorld(own.unpinned("--hosts", "w.1.test:1,w.2.test:2", world).run(), '1', '2', '2');
    }
  }

  /** Debian's Open MPI 4 fails here under its own mpirun too, for a defect of libpmix 4.2.2. */
  @Test
  void openMpiKnowsTheHostOfEveryRankWhenItReordersAGraph() {
    Path locality = MpiLibrary.OPEN_MPI_5.compile("locality");

    Result result = cluster.jmpirun("--hosts", "head:1,a:1", locality).run().succeeded();

    assertThat(result.lines()).containsExactly("1 on the socket, 1 on the core");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void eachProgramIsInItsProcessSet() {
    Path pset = MpiLibrary.OPEN_MPI_5.compile("pset");
    List<Object> programs =
        List.of("--pset", "air", "-n", 2, pset, ":", "--pset", "sea", "-n", 1, pset);

    assertThat(cluster.unpinned("--hosts", "head:1,a:2", programs).run().succeeded().lines())
        .containsExactly("air air sea");
  }

  @Test
  void aSessionBuildsACommunicator() {
    Path session = MpiLibrary.OPEN_MPI_5.compile("session");

    assertThat(cluster.unpinned("--hosts", "head:1,a:2", session).run().succeeded().lines())
        .containsExactlyInAnyOrder(
            "rank 0 of 3, sum 3", "rank 1 of 3, sum 3", "rank 2 of 3, sum 3");
  }
}
