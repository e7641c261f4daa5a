package org.jmpirun.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.plan.MemoryPolicy.Mode;
import org.jmpirun.launcher.topology.LocalDevice;
import org.jmpirun.launcher.topology.LocalDevice.Kind;
import org.jmpirun.launcher.topology.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessOptionsTest {
  /** CPU 0 has DRAM node 0 and HBM node 2, and CPU 1 has nodes 1 and 3. */
  private static final Topology WITH_HBM =
      new Topology(
          List.of(),
          List.of(),
          true,
          List.of(
              new LocalDevice(Kind.MEMORY, "0", List.of(0)),
              new LocalDevice(Kind.MEMORY, "1", List.of(1)),
              new LocalDevice(Kind.FAST_MEMORY, "2", List.of(0)),
              new LocalDevice(Kind.FAST_MEMORY, "3", List.of(1))),
          List.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          I_MPI_HBW_POLICY | hbw_bind,hbw_preferred | compact | BIND       | [3]
          I_MPI_HBW_POLICY | hbw_preferred          | compact | PREFERRED  | [3]
          I_MPI_HBW_POLICY | HBW_interleave         | compact | INTERLEAVE | [3, 1]
          I_MPI_BIND_NUMA  | 0,2                    | compact | BIND       | [0, 2]
          I_MPI_BIND_NUMA  | 0,2                    | scatter | INTERLEAVE | [0, 2]
          """)
  void intelsVariablesChooseTheMemoryOfARankOnCpu1(
      String name, String value, String order, Mode mode, String nodes) {
    MemoryPolicy policy =
        MemoryPolicy.ofIntelVariables(Map.of(name, value, "I_MPI_BIND_ORDER", order))
            .flatMap(wanted -> wanted.on(WITH_HBM))
            .orElseThrow();

    assertThat(policy.mode()).isEqualTo(mode);
    assertThat(policy.nodesFor(List.of(1))).hasToString(nodes);
  }

  @Test
  void aToolForOneKindOfCpuIsLeftOutOnOthers() {
    List<RankTool> tools =
        List.of(RankTool.parse("vtune:all=exclusive@SKX", ""), RankTool.parse("perf:0", ""));
    ProcessOptions options =
        new ProcessOptions(
            List.of(), tools, false, false, Optional.empty(), Optional.empty(), List.of());

    assertThat(options.on(WITH_HBM, "skx").wrapperOf(0, List.of())).containsExactly("vtune");
    assertThat(options.on(WITH_HBM, "icx").wrapperOf(0, List.of())).containsExactly("perf");
  }
}
