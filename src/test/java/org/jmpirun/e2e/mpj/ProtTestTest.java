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
      List.of("-i", "../alignment", "-JTT", "-WAG", "-LG", "-I", "-BIC");

  @TempDir static Path folder;
  private static Map<String, String> environment;
  private static List<String> expected;

  @BeforeAll
  static void askMpjExpress() throws IOException, InterruptedException {
    Path example = MpjExpress.installed("/usr/share/prottest/examples/COX2_PF0016/alignment");
    List<String> sixSequences = new ArrayList<>(Files.readAllLines(example).subList(0, 7));
    sixSequences.set(0, "6 149");
    Files.write(folder.resolve("alignment"), sixSequences);
    // ProtTest writes to phyml's stdin, and goes on with no tree if phyml has exited by then.
    Path phyml =
        Files.writeString(
            folder.resolve("phyml"),
            "#!/bin/sh\ncat >/dev/null\nexec /usr/lib/phyml/bin/phyml \"$@\"\n");
    assertThat(phyml.toFile().setExecutable(true)).isTrue();
    environment = Map.of("PATH", folder + ":" + System.getenv("PATH"));
    // In its multicore mode MPJ Express garbles this program's objects.
    ProcessBuilder template = new ProcessBuilder().directory(newFolder().toFile());
    template.environment().putAll(environment);
    expected =
        ranking(
            NiodevJob.run(template, Path.of(JAR), "es.uvigo.darwin.prottest.ProtTest", ARGUMENTS));
    assertThat(expected).hasSize(12);
  }

  @ParameterizedTest
  @EnumSource
  void givesTheSameScores(MpiLibrary library) throws IOException {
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
    assertThat(ranking(job.env(environment).in(newFolder()).run().succeeded().out()))
        .isEqualTo(expected);
  }

  /** No run may find another's checkpoints. */
  private static Path newFolder() throws IOException {
    return Files.createTempDirectory(folder, "run");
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
