package org.jmpirun.launcher.placement;

import static org.assertj.core.api.Assertions.assertThat;

import org.jmpirun.launcher.topology.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected places are those that the named launcher gave on the same topology. */
class PeerPlacesTest {
  /** Two sockets, four NUMA nodes, eight L3 caches, 32 cores. */
  private static final Topology EPYC = Job.machine("package:2 group:2 [numa] l3:2 core:4 pu:1");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OPEN_MPI_4 | 2 |           | core    | 0 1
          OPEN_MPI_4 | 5 |           | core    | 0 8 16 24 1
          OPEN_MPI_4 | 2 |           | socket  | 0-15 0-15
          OPEN_MPI_4 | 5 |           | l3cache | 0-3 8-11 16-19 24-27 4-7
          OPEN_MPI_4 | 5 | slot      | numa    | 0-7 8-15 16-23 24-31 0-7
          OPEN_MPI_4 | 4 | socket    | numa    | 0-7 16-23 8-15 24-31
          OPEN_MPI_4 | 5 | l3cache   | socket  | 0-15 0-15 0-15 0-15 16-31
          OPEN_MPI_4 | 4 | slot:pe=3 |         | 0-2 3-5 6-8 9-11
          OPEN_MPI_5 | 5 |           | core    | 0 1 2 3 4
          OPEN_MPI_5 | 2 |           | socket  | 0-15 16-31
          OPEN_MPI_5 | 5 |           | numa    | 0-7 0-7 8-15 16-23 24-31
          OPEN_MPI_5 | 3 | slot      | numa    | 0-7 0-7 0-7
          OPEN_MPI_5 | 4 | socket    | l3cache | 0-3 0-3 16-19 16-19
          MPICH      | 5 |           | numa    | 0-7 8-15 16-23 24-31 0-7
          MPICH      | 3 | hwthread  | core:2  | 0-1 1-2 2-3
          """)
  void aBindingImpliesTheLaunchersOwnMapping(
      LauncherStyle style, int ranks, String mapBy, String bindTo, String pins) {
    Job job = Job.on(EPYC, "a").like(style).n(ranks);
    if (mapBy != null) {
      job.mapBy(mapBy);
    }
    assertThat((bindTo == null ? job : job.bindTo(bindTo)).pins()).isEqualTo(pins);
  }

  @ParameterizedTest
  @CsvSource({
    "OPEN_MPI_4, 0 16 1 2 17 3 18",
    "OPEN_MPI_5, 0 1 16 2 3 17 18",
    "MPICH, 0 16 1 17 2 18 3"
  })
  void underOpenMpiEachProgramStartsAtTheFirstObject(LauncherStyle style, String pins) {
    Job job = Job.on(EPYC, "a").like(style).n(3).n(4).mapBy("socket").bindTo("core");
    assertThat(job.pins()).isEqualTo(pins);
  }

  @ParameterizedTest
  @CsvSource({"2, 3, 0 8 1 16 24", "3, 5, 0 8 16 1 9 17 24 25", "6, 3, 0 8 16 24 1 9 2 17 25"})
  void openMpi4GoesOnRoundTheObjectsAndNumbersEachProgramAnew(int first, int second, String pins) {
    Job job = Job.on(EPYC, "a").n(first).n(second).mapBy("numa").bindTo("core");
    assertThat(job.pins()).isEqualTo(pins);
  }

  @Test
  void eachProgramStartsAtTheFirstHost() {
    Job job = Job.on(EPYC, "a:2", "b:2", "c:1").like(LauncherStyle.OPEN_MPI_5).n(2).n(3);
    assertThat(job.mapBy("node").hosts()).isEqualTo("ababc");
  }

  @ParameterizedTest
  @CsvSource({"OPEN_MPI_4, aaaabbb", "OPEN_MPI_5, aabbaab"})
  void spanGoesRoundTheObjectsOfAllHosts(LauncherStyle style, String hosts) {
    Job job = Job.on(EPYC, "a:4", "b:4").like(style).n(7).mapBy("socket:span");
    assertThat(job.hosts()).isEqualTo(hosts);
  }

  @ParameterizedTest
  @CsvSource({
    "OPEN_MPI_4, false, bba, 1",
    "OPEN_MPI_5, false, aab, 0",
    "OPEN_MPI_5, true, bba, 1",
    "MPICH, true, aab, 0"
  })
  void openMpiMovesItsOwnHostToTheFront(
      LauncherStyle style, boolean inDefaultFile, String hosts, int firstIndex) {
    Job job =
        Job.on(EPYC, "a:2", "b:2").like(style).n(3).launchedFrom(new OwnHost(1, inDefaultFile));
    assertThat(job.hosts()).isEqualTo(hosts);
    assertThat(job.place().hosts().getFirst().allocationIndex()).isEqualTo(firstIndex);
  }

  @ParameterizedTest
  @CsvSource({"slot, 1, 1, 1, ahh", "slot, 5, 2, 1, aaaahhhh", "node, 1, 1, 2, ahah"})
  void openMpi5StartsLaterProgramsOnItsOwnHost(
      String mapBy, int first, int second, int third, String hosts) {
    Job job = Job.on(EPYC, "a:4", "h:4", "b:4").like(LauncherStyle.OPEN_MPI_5).mapBy(mapBy);
    job.launchedFrom(new OwnHost(1, false)).n(first).n(second).n(third);
    assertThat(job.hosts()).isEqualTo(hosts);
  }

  @Test
  void openMpi4sOrderedListGivesFirstThreads() {
    assertThat(Job.on(Job.SMT, "a").n(2).cpuList("1,3").bindTo("cpu-list:ordered").pins())
        .isEqualTo("1 3");
  }

  @Test
  void toHydraACountIsNoLimit() {
    Job job = Job.on(EPYC, "a:1").like(LauncherStyle.INTEL).n(4);
    assertThat(job.pins()).isEqualTo("0-7 8-15 16-23 24-31");
    assertThat(job.place().notices()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"spread, 0 4 8 16 24", "scatter, 0 16 4 24 8", "bunch, 0 1 2 16 17"})
  void intelsOrders(String order, String pins) {
    Job job = Job.on(EPYC, "a").like(LauncherStyle.INTEL).n(5).env("I_MPI_PIN_DOMAIN", "core");
    assertThat(job.env("I_MPI_PIN_ORDER", order).pins()).isEqualTo(pins);
  }
}
