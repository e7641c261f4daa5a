package org.jmpirun.e2e.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.ranktools.collectives.CollectiveTimer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code jmpitune compare} and {@code jmpitune check}. */
@Alone
class CompareTest {
  private static final List<Object> BRIEFLY = List.of("--sizes", "8,4K", "--rounds", 2);
  private static final String ALL_COLLECTIVES =
      "allgather,allreduce,alltoall,barrier,bcast,gather,reduce,scatter";

  @TempDir Path folder;
  private Jmpitune jmpitune;

  @BeforeEach
  void setUp() {
    jmpitune = new Jmpitune(folder);
  }

  @Test
  void aFileIsNoDifferentFromItselfAndItsNameStaysText() throws IOException {
    String name = "=1+1,\"<b>${data}.dat";
    jmpitune.tuningFile(name, "");
    Command compare =
        jmpitune.command(
            "compare", "-n", 2, BRIEFLY, name, name, "--csv", "a.csv", "--html", "a.html");
    // A 99% interval misses once in a hundred runs.
    Result first = compare.run().succeeded();
    Result result = first.out().contains("Verdict: no") ? first : compare.run().succeeded();
    assertThat(result.out()).contains("Verdict: no measurable difference between " + name + " (2)");
    List<String> rows = Files.readAllLines(folder.resolve("a.csv"));
    assertThat(rows).hasSize(1 + 2 * 2 * 5 * 2);
    assertThat(rows.get(1))
        .startsWith("\"'=1+1,\"\"<b>${data}.dat\",Open MPI")
        .containsPattern(",1,allgather,8,[0-9.E-]+,(|near cores|far cores)$");
    assertThat(folder.resolve("a.html"))
        .content()
        .contains("&lt;b&gt;${data}.dat", "new uPlot")
        .doesNotContain("<b>", " src=", " href=");
  }

  @Test
  @WholeRunOnly
  void librariesAreComparedOnEveryCollectiveAndABusyMachineDrawsAWarning() {
    Result result =
        compareEveryCollective(
                "--mpi", MpiLibrary.OPEN_MPI_4.home(), "--mpi", MpiLibrary.OPEN_MPI_5.home())
            .under("taskset", "-c", 0)
            .run()
            .succeeded();
    assertThat(result.out())
        .contains("barrier", "scatter")
        .containsPattern("Verdict: .*Open MPI 5.*Open MPI 4");
    // Of two ranks on one CPU, one has half at most.
    assertThat(result.err())
        .containsPattern("warning: the timings are noisy .* only [1-5]?\\d% of");
  }

  @Test
  void dataIsFreshByDefaultAndTheReportSaysSo() {
    Result result =
        compareEveryCollective(
                "-x",
                "JDK_JAVA_OPTIONS=-Xlog:arguments:file="
                    + folder.resolve("rank.log")
                    + "::filecount=0")
            .run()
            .succeeded();
    assertThat(result.out()).contains("includes writing the send buffer", "scatter", "Verdict");
    assertThat(folder.resolve("rank.log")).content().contains(CollectiveTimer.FRESH_DATA + "=true");
    jmpitune
        .command("compare", "-n", 2, "--fresh-data", "--program", "true")
        .run()
        .refused(2, "--fresh-data", "Leave it out");
  }

  @Test
  void aWrongResultIsCaught() {
    // Open MPI's ring combines ranks out of order, which only a non-commutative operation shows.
    Map<String, String> ring =
        Map.of(
            "OMPI_MCA_coll_tuned_use_dynamic_rules",
            "1",
            "OMPI_MCA_coll_tuned_allreduce_algorithm",
            "4");
    jmpitune
        .command("compare", "-n", 3, BRIEFLY)
        .env(ring)
        .run()
        .refused(125, "gave a wrong allreduce of 4096 bytes");
  }

  @Test
  void checkShowsWhatEachLibraryMakesOfAFileAndNamesABadLine() throws IOException {
    Path file = jmpitune.tuningFile("a.dat", "[bcast]\nrule = 4-8 1K- binomial");
    assertThat(jmpitune.command("check", file).run().succeeded().out())
        .contains("For a job of 4 ranks", "    1024 6 0 0")
        .contains("is not applied: MPICH 5 takes one algorithm for all sizes")
        .contains("sets I_MPI_ADJUST_BCAST=0:0-1023;1");
    jmpitune.tuningFile("a.dat", "[bcast]\nrule = * * binomal");
    jmpitune.command("check", file).run().refused(2, file + ", line 3", "Did you mean binomial?");
    jmpitune.tuningFile("a.dat", "[gpu.sm_90]\nchunk = 1M");
    jmpitune.command("check", file).run().refused(2, "[gpu.sm_90]", "host_chunk");
  }

  private Command compareEveryCollective(Object... options) {
    return jmpitune.command(
        "compare", "-n", 2, BRIEFLY, "--collectives", ALL_COLLECTIVES, List.of(options));
  }
}
