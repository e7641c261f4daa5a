package org.jmpirun.launcher.gpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jmpirun.launcher.topology.LocalDevice;
import org.jmpirun.launcher.topology.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The machine of Intel's manual: two GPUs of two tiles, next to CPU 0 and CPU 1. */
class IntelGpuPinningTest {
  private static final Topology MACHINE =
      new Topology(
          List.of(),
          List.of(),
          true,
          Stream.of("0.0", "0.1", "1.0", "1.1")
              .map(
                  name ->
                      new LocalDevice(
                          LocalDevice.Kind.INTEL_GPU_TILE, name, List.of(name.charAt(0) - '0')))
              .toList(),
          List.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          I_MPI_OFFLOAD=1                    | 0011 | 0 1 2 3
          I_MPI_OFFLOAD=1                    | 001  | 0 1 2,3
          I_MPI_OFFLOAD=1                    | 101  | 2 0,1 3
          I_MPI_OFFLOAD=1                    | 00   | 0,1 2,3
          I_MPI_OFFLOAD_CELL=device          | 0011 | 0,1 0,1 2,3 2,3
          I_MPI_OFFLOAD_DOMAIN_SIZE=1        | 001  | 0 1 2
          I_MPI_OFFLOAD_DEVICES=0            | 0011 | 0 0 1 1
          I_MPI_OFFLOAD_CELL_LIST=3,2,0,1    | 0011 | 3 2 0 1
          I_MPI_OFFLOAD_DOMAIN=[B,2,5,C]     | 0011 | 0,1,3 1 0,2 2,3
          ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE | 001  | 0.0 0.1 1
          ZE_AFFINITY_MASK=1                 | 01   | - -
          I_MPI_OFFLOAD_PIN=0                | 01   | - -
          """)
  void ranksShareTheTiles(String variable, String cpuOfEachRank, String masks) {
    assertThat(masks(variable, cpuOfEachRank)).isEqualTo(masks);
  }

  @Test
  void aTileThatTheHostLacksIsRefused() {
    assertThatThrownBy(() -> masks("I_MPI_OFFLOAD_CELL_LIST=4", "0"))
        .hasMessageContaining("from 0 to 3");
  }

  private static String masks(String variable, String cpuOfEachRank) {
    Map<String, String> environment = new HashMap<>(Map.of("I_MPI_OFFLOAD_PIN", "1"));
    String[] parts = variable.split("=", 2);
    environment.put(parts[0], parts[1]);
    List<List<Integer>> cpus = cpuOfEachRank.chars().mapToObj(cpu -> List.of(cpu - '0')).toList();
    return IntelGpuPinning.variables(environment, MACHINE, cpus).stream()
        .map(own -> own.getOrDefault("ZE_AFFINITY_MASK", "-"))
        .collect(Collectors.joining(" "));
  }
}
