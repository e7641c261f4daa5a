package org.jmpirun.launcher.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.placement.Job.SMT;
import static org.jmpirun.launcher.placement.Job.TWO_SOCKETS;
import static org.jmpirun.launcher.placement.Job.machine;
import static org.jmpirun.launcher.placement.Job.on;
import static org.jmpirun.launcher.placement.Job.within;

import java.util.List;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinningTest {
  /** As each launcher binds 6 ranks on 2 sockets of 2 cores, given leave to overload. */
  @ParameterizedTest
  @CsvSource({
    "OPEN_MPI_4, socket, 0 2 1 3 0 2",
    "OPEN_MPI_5, socket, 0 1 0 2 3 2",
    "OPEN_MPI_5, core, 0 0 1 1 2 3",
    "MPICH, core, 0 1 2 3 0 1"
  })
  void aTypedBindingHoldsForRanksThatOutnumberTheCores(
      LauncherStyle style, String mapping, String pins) {
    Job job =
        on(Job.machine("package:2 core:2 pu:1"), "a")
            .like(style)
            .n(6)
            .mapBy(mapping)
            .bindTo("core");
    assertThat(job.pins()).isEqualTo(pins);
    assertThat(job.place().hosts().getFirst().oversubscribed()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 |                     |              | 0-15
          2 |                     |              | 0-7 8-15
          6 |                     |              | 0-1 2-3 5-6 8-9 10-11 13-14
          3 |                     | core         | 0 4 8
          2 |                     | core:2       | 0-1 2-3
          2 |                     | none         | - -
          1 |                     | socket       | 0-7
          4 |                     | socket       | 0-7 0-7 8-15 8-15
          2 |                     | NUMA         | 0-3 0-3
          4 | socket              |              | 0-7 8-15 0-7 8-15
          3 | core                |              | 0 1 2
          2 | core:PE=3           |              | 0-2 3-5
          4 | socket              | core         | 0 8 1 9
          4 | package             | socket       | 0-7 8-15 0-7 8-15
          3 | Socket:PE=2         |              | 0-1 8-9 2-3
          2 | numa:pe=6           |              | 0-5 6-11
          4 | slot:PE=3           |              | 0-2 3-5 6-8 9-11
          5 | slot:PE=3           |              | 0-2 3-5 6-8 9-11 12-14
          4 | ppr:2:socket        |              | 0-7 0-7 8-15 8-15
          4 | ppr:2:socket:PE=2   |              | 0-1 2-3 8-9 10-11
          2 | ppr:1:l3cache       | core:overload-allowed | 0 4
          2 | node:span,pe=4      | core         | 0-3 4-7
          """)
  void optionsLayOutTwoSockets(int ranks, String mapBy, String bindTo, String pins) {
    Job job = on(TWO_SOCKETS, "a").n(ranks);
    if (mapBy != null) {
      job.mapBy(mapBy);
    }
    if (bindTo != null) {
      job.bindTo(bindTo);
    }
    assertThat(job.pins()).isEqualTo(pins);
    assertThat(job.place().notices()).isEmpty();
  }

  @Test
  void aCoreComesWithAllItsThreads() {
    assertThat(on(SMT, "a").pins()).isEqualTo("0,4 1,5 2,6 3,7");
    assertThat(on(SMT, "a").n(3).bindTo("hwthread").pins()).isEqualTo("0 4 1");
  }

  @Test
  void slotsBeyondTheCoresArePinnedToThreads() {
    Job job = on(SMT, "a:8").scheduled();

    assertThat(job.pins()).isEqualTo("0 4 1 5 2 6 3 7");
    assertThat(job.place().hosts().getFirst().oversubscribed()).isFalse();
    assertThat(on(SMT, "a").n(8).place().notices().getFirst()).contains("--hardware-threads");
  }

  @Test
  void slotsBeyondTheCpusRunUnpinnedEvenInAnAllocation() {
    Job job = on(SMT, "a:9").scheduled();

    assertThat(job.pins()).isEqualTo("- - - - - - - - -");
    assertThat(job.place().notices().getFirst()).contains("9 ranks on 8 CPUs");
  }

  @Test
  void aCpusetOfFirstThreadsStillGivesEachRankACore() {
    assertThat(on(within(SMT, "0-3"), "a").n(4).pins()).isEqualTo("0 1 2 3");
    assertThat(on(within(SMT, "0-3"), "a").n(4).bindTo("core").pins()).isEqualTo("0 1 2 3");
  }

  @Test
  void cpusOutsideTheCpusetAreNotSlots() {
    Topology container = within(TWO_SOCKETS, "1,3");

    assertThat(on(container, "a").n(2).pins()).isEqualTo("1 3");
    assertThat(on(container, "a").n(4).place().hosts().getFirst().oversubscribed()).isTrue();
  }

  @Test
  void aFullSocketIsPassedOver() {
    assertThat(on(within(TWO_SOCKETS, "7-10"), "a").mapBy("socket").bindTo("core").pins())
        .isEqualTo("7 8 9 10");
  }

  @Test
  void theSchedulersWidthYieldsToTheOption() {
    assertThat(on(TWO_SOCKETS, "a:2").cpusPerTask(3).pins()).isEqualTo("0-2 4-6");
    assertThat(on(TWO_SOCKETS, "a:2").cpusPerTask(3).cpusPerRank(1).pins()).isEqualTo("0 1");
    assertThat(on(SMT, "a:2").cpusPerTask(4).pins()).isEqualTo("0-1,4-5 2-3,6-7");
  }

  @Test
  void ranksTooWideForTheHostAreRefused() {
    assertThatThrownBy(on(SMT, "a").n(1).cpusPerRank(9)::place)
        .hasMessageContainingAll("a: a rank asks for 9 cores", "only 8 CPUs");
    assertThatThrownBy(on(SMT, "a:4").n(4).cpusPerRank(3).scheduled()::place)
        .hasMessageContaining("4 ranks of 3 cores on 8 CPUs");
    assertThatThrownBy(on(TWO_SOCKETS, "a").n(1).mapBy("ppr:1:numa:PE=5")::place)
        .hasMessageContaining("1 rank of 5 cores each");
  }

  @Test
  void lsfAffinityPinsRanksUnlessAnOptionOverridesIt() {
    assertThat(on(SMT, "a:2").affinity("0,1", "2,3").pins()).isEqualTo("0-1 2-3");
    assertThat(on(SMT, "a:2").affinity("0,1", "2,3").bindTo("core").pins()).isEqualTo("0,4 1,5");
  }

  @Test
  void anLsfCpuThatTheHostLacksIsNamed() {
    assertThatThrownBy(on(SMT, "a:1").affinity("0,999")::place)
        .hasMessageContainingAll("a: LSF's", "CPU 999", "allowed there are 0-7");
  }

  @Test
  void moreThreadsThanCpusDrawAWarning() {
    assertThat(on(SMT, "a").n(2).env("OMP_NUM_THREADS", "4").place().notices()).isEmpty();
    assertThat(on(SMT, "a").n(2).env("OMP_NUM_THREADS", "5,2").place().notices().getFirst())
        .contains("OMP_NUM_THREADS is 5, but a rank has 4 CPUs");
  }

  @Test
  void localityNamesEveryObjectThatARankTouches() {
    Topology host = machine("package:2 numa:1 l3:1 l2:2 l1d:1 core:1 pu:2");

    assertThat(on(host, "a").n(2).place().hosts().getFirst().pins())
        .extracting(Pin::locality)
        .containsExactly(
            "SK0:L30:L20-1:L10-1:CR0-1:HT0-3:NM0", "SK1:L31:L22-3:L12-3:CR2-3:HT4-7:NM1");
  }

  @Test
  void unknownCpusLeaveRanksUnpinnedWithoutComplaint() {
    Job job = on(new Topology(List.of(), List.of(), false), "a").n(3).bindTo("core");

    assertThat(job.pins()).isEqualTo("- - -");
    assertThat(job.place().notices()).isEmpty();
  }

  /** Hydra 4.0 and 5.0 let the host file win too. */
  @Test
  void aHostsOwnBindingBeatsTheOption() {
    Job job =
        Job.on(Job.TWO_SOCKETS, "a:2")
            .binding("user:3,0+1")
            .and(Job.TWO_SOCKETS, "b:2")
            .and(Job.TWO_SOCKETS, "c:2")
            .binding("socket")
            .like(LauncherStyle.MPICH)
            .bindTo("core");

    assertThat(job.places()).containsExactly("a3", "a0-1", "b0", "b1", "c0-7", "c8-15");
    assertThatThrownBy(job.binding("sock3t")::place)
        .hasMessageContainingAll("binding= for c", "\"sock3t\" is not understood");
  }

  @Test
  void bindingWithoutHwlocSaysWhatIsMissing() {
    Topology bare = new Topology(SMT.cpus(), SMT.allowedCpus(), false);

    assertThat(on(bare, "a").bindTo("socket").place().notices().getFirst()).contains("hwloc");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sockt         |        | "sockt" is not understood
          ppr:2         |        | ppr needs a count and an object
          ppr:0:node    |        | "0" is not a count
          socket:PE=x   |        | "x" is not a count
          slot:nowhere  |        | "nowhere" is not understood
          ''            |        | the value is empty
          slot          | cores  | --bind-to cores:
          slot          | numa:x | "x" is not understood
          slot:pe=2     | core:3 | both 2 and 3 cores
          """)
  void badValuesAreNamed(String mapBy, String bindTo, String message) {
    assertThatThrownBy(on(SMT, "a").mapBy(mapBy).bindTo(bindTo == null ? "core" : bindTo)::place)
        .isInstanceOfSatisfying(Refusal.class, r -> assertThat(r.exitCode()).isEqualTo(2))
        .hasMessageContaining(message);
  }

  /** As Open MPI 5.0's mpirun --display map shows it for two sockets of four cores. */
  @ParameterizedTest
  @CsvSource({
    "4, socket, , 0-3 0-3 4-7 4-7",
    "4, socket, core, 0 1 4 5",
    "3, numa, , 0-3 0-3 4-7",
    "4, core, , 0 1 2 3",
    "4, socket:PE=2, , 0-1 2-3 4-5 6-7",
    "4, ppr:2:socket, , 0-3 0-3 4-7 4-7"
  })
  void openMpi5NumbersOneObjectsRanksTogether(int ranks, String mapBy, String bindTo, String pins) {
    Job job =
        on(Job.machine("package:2 numa:1 core:4 pu:1"), "a")
            .like(LauncherStyle.OPEN_MPI_5)
            .n(ranks)
            .mapBy(mapBy);
    assertThat((bindTo == null ? job : job.bindTo(bindTo)).pins()).isEqualTo(pins);
  }
}
