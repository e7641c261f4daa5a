package org.jmpirun.e2e.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the same classes on MPJ Express and on our jar. */
class MpjOracleTest {
  private static final int RANKS = 4;

  @TempDir static Path expected;

  @BeforeAll
  static void askMpjExpress() {
    Result result =
        MpjExpress.multicore(RANKS, expected, MpjExpress.classes(), "Agreed", ".", "b")
            .run()
            .succeeded();
    assertThat(expected.resolve("rank0")).as("%s", result).content().contains("graph: ");
  }

  static List<MpiLibrary> libraries() {
    return Sample.of(List.of(MpiLibrary.values()), 1);
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void callsGiveWhatMpjExpressOrElseTheSpecificationDoes(MpiLibrary library, @TempDir Path actual)
      throws IOException {
    String classPath = MpjExpress.jar() + ":" + MpjExpress.classes();
    Result result =
        Command.jmpirun(
                "-n",
                RANKS,
                "--oversubscribe",
                "--mpi",
                library.home(),
                Yielding.options(library),
                "-J-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                "Specified",
                ".",
                "b")
            .in(actual)
            .run();
    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("checked 0", "checked 1", "checked 2", "checked 3");
    for (int rank = 0; rank < RANKS; rank++) {
      assertThat(Files.readAllLines(actual.resolve("rank" + rank)))
          .as("rank %d", rank)
          .containsExactlyElementsOf(Files.readAllLines(expected.resolve("rank" + rank)));
    }
  }
}
