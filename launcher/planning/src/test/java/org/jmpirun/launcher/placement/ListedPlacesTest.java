package org.jmpirun.launcher.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected places are those that the named launcher gave on the same topology. */
class ListedPlacesTest {
  private static final Topology EIGHT_CORES = Job.machine("package:2 core:4 pu:1");

  @ParameterizedTest
  @CsvSource({
    "OPEN_MPI_4, socket, slot, a0 a4 a1 a5 b0 b4 b1",
    "OPEN_MPI_4, socket, node, a0 b0 a4 b4 a1 b1 a5",
    "OPEN_MPI_4, socket, core, a0 a1 a4 a5 b0 b1 b4",
    "OPEN_MPI_4, socket, socket:span, a0 a4 b0 b4 a1 a5 b1",
    "OPEN_MPI_4, ppr:2:socket, socket, a0 a4 a1 a5 b0 b4 b1",
    "OPEN_MPI_4, ppr:2:socket, node, a0 b0 a1 b1 a4 b4 a5",
    "OPEN_MPI_5, package, slot, a0 a4 a1 a5 b0 b4 b1",
    "OPEN_MPI_5, PACK, FILL, a0 a1 a4 a5 b0 b1 b4",
    "OPEN_MPI_5, ppr:2:package, span, a0 a4 b0 b4 a1 a5 b1",
    "OPEN_MPI_5, node, slot, a0 a1 a2 a3 b0 b1 b2"
  })
  void ranksAreNumberedAsOpenMpiNumbersThem(
      LauncherStyle style, String mapBy, String rankBy, String places) {
    Job job = Job.on(EIGHT_CORES, "a:4", "b:4").like(style).n(7).mapBy(mapBy).rankBy(rankBy);
    assertThat(job.bindTo("core").places()).containsExactly(places.split(" "));
    assertThat(job.bindTo("none").hosts()).isEqualTo(places.replaceAll("[0-9 ]", ""));
  }

  @Test
  void aListOfCoresIsSharedOrTakenInOrder() {
    Job four = Job.on(EIGHT_CORES, "a").n(2).cpuList("5,1");
    assertThat(four.pins()).isEqualTo("1,5 1,5");
    assertThat(four.bindTo("cpu-list:ordered").pins()).isEqualTo("1 5");
    Job five = Job.on(EIGHT_CORES, "a").like(LauncherStyle.OPEN_MPI_5).n(3);
    assertThat(five.mapBy("pe-list=3,1,2").pins()).isEqualTo("1-3 1-3 1-3");
    assertThat(five.mapBy("PE-LIST=3,1,2:ORDERED").pins()).isEqualTo("3 1 2");
    assertThat(five.mapBy("core:pe-list=1,2,5:nooversubscribe").pins()).isEqualTo("1 2 5");
    assertThatThrownBy(five.mapBy("pe-list=8")::pins)
        .hasMessageContaining("core 8, but the job may use 8 cores");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          :corecpus | rr             | 0 1 2 3 4 5
          :corecpus | user:0+2,1-3,5 | 0,2 1-3 5 0-15 0-15 0-15
          :corecpus | numa:3         | 0-11 0-7,12-15 0-3,8-15 4-15 0-11 0-7,12-15
          core:2    | core           | 0-1 4-5 8-9 12-13 2-3 6-7
          core:3    | hwthread       | 0 6 12 2 8 14
          core:2    | socket         | 0-7 0-7 8-15 8-15 0-7 0-7
          numa:2    | core:2         | 0-3 8-11 4-7 12-15 0-3 8-11
          """)
  void hydrasListsAndCounts(String mapBy, String bindTo, String pins) {
    Job job = Job.on(Job.machine("package:2 numa:2 core:2 pu:2"), "a").like(LauncherStyle.MPICH);
    assertThat(job.n(6).mapBy(mapBy).bindTo(bindTo).pins()).isEqualTo(pins);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1:0-1|4-5", "2,5|2,5", "0:*|0-3", "0:1;1:2|1,6", "0:0,1,3|0-1,3", "*|0-7"})
  void aRankFilesSlots(String slot, String cpus) {
    List<Cpu> found = CoreList.parse("slot", slot).cpus(EIGHT_CORES.cpus(), TopologyLevel.CORE);
    assertThat(Ranges.format(Pin.to(found).cpus())).isEqualTo(cpus);
  }
}
