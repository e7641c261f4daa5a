package org.jmpirun.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jmpirun.base.Installation;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.translate.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ShippedFilesTest {
  private static final int LARGEST_SMALL_JOB = 16;

  static List<Path> files() throws IOException {
    try (Stream<Path> etc = Files.list(Installation.current().etc())) {
      return etc.filter(file -> file.toString().endsWith(".dat")).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void saysWhatItRestsOnAndLeavesLargeJobsAlone(Path path) {
    TuningFile file = TuningFile.read(path);
    assertThat(file.origin()).isNotEqualTo(TuningFile.Origin.UNSTATED);
    assertThat(file.description()).isNotBlank();
    for (Family family : Family.values()) {
      for (int major : List.of(4, 5)) {
        assertThat(file.rules()).allMatch(new Target(family, major, 2, true, Map.of())::allows);
      }
    }
    assertThat(file.rules()).allMatch(rule -> rule.ranks().last() <= LARGEST_SMALL_JOB);
    assertThat(file.transports()).allMatch(t -> t.ranks().last() <= LARGEST_SMALL_JOB);
  }

  @Test
  void coverThreeCpusOnEveryFabricAndNoneIsACopy() throws IOException {
    for (String arch : List.of("generic", "skx", "icx")) {
      for (String fabrics : List.of("shm", "ofi", "shm-ofi")) {
        assertThat(files()).anyMatch(f -> f.endsWith("tuning_" + arch + "_" + fabrics + ".dat"));
      }
    }
    assertThat(files().stream().map(TuningFile::read).map(f -> List.of(f.rules(), f.transports())))
        .filteredOn(content -> !content.equals(List.of(List.of(), List.of())))
        .doesNotHaveDuplicates();
  }
}
