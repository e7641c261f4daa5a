package org.jmpirun.e2e.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jmpirun.bench.support.NiodevJob;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Debian's ProtTest, a real MPJ application, ranks six models of protein evolution. */
@WholeRunOnly
class ProtTestTest {
  private static final String JAR = "/usr/share/prottest/prottest.jar";
  private static final List<String> ARGUMENTS =
      List.of("-i", "alignment", "-JTT", "-WAG", "-LG", "-I", "-BIC");

  /** Debian's phyml would otherwise start an MPI job of its own. */
  private static final Map<String, String> ONE_PHYML = Map.of("PHYMLMPI", "no");

  @TempDir static Path folder;
  private static List<String> expected;

  @BeforeAll
  static void askMpjExpress() throws IOException, InterruptedException {
    Path example = MpjExpress.installed("/usr/share/prottest/examples/COX2_PF0016/alignment");
    List<String> sixSequences = new ArrayList<>(Files.readAllLines(example).subList(0, 7));
    sixSequences.set(0, "6 149");
    Files.write(folder.resolve("alignment"), sixSequences);
    // In its multicore mode MPJ Express garbles this program's objects.
    ProcessBuilder template = new ProcessBuilder().directory(folder.toFile());
    template.environment().putAll(ONE_PHYML);
    expected =
        ranking(
            NiodevJob.run(template, Path.of(JAR), "es.uvigo.darwin.prottest.ProtTest", ARGUMENTS));
    assertThat(expected).hasSize(12);
  }

  @ParameterizedTest
  @EnumSource
  void givesTheSameScores(MpiLibrary library) {
    Command job =
        Command.jmpirun(
            "-np",
            2,
            "--mpi",
            library.home(),
            Yielding.options(library),
            "-J-XX:TieredStopAtLevel=1",
            JAR,
            ARGUMENTS);
    assertThat(ranking(job.env(ONE_PHYML).in(folder).run().succeeded().out())).isEqualTo(expected);
  }

  /** The rows of two tables, which rank the models by BIC and by likelihood. */
  private static List<String> ranking(String output) {
    assertThat(output).contains("Runtime processor 1");
    return output
        .lines()
        .filter(line -> line.matches("(JTT|WAG|LG)(\\+I)?(\\s+[0-9.]+){4}\\s*"))
        .toList();
  }
}
