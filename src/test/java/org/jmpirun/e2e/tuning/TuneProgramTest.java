package org.jmpirun.e2e.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code jmpitune --program} and {@code --profile-json}. */
@Alone
class TuneProgramTest {
  @TempDir Path folder;
  private Jmpitune jmpitune;

  @BeforeEach
  void setUp() {
    jmpitune = new Jmpitune(folder);
  }

  @Test
  void aProfileSaysFirstHowMuchThereIsToGainAndItsCallsAreTimed() throws IOException {
    Result result = jmpitune.command("--profile-json", profile(6), "--budget", "1s").run();

    assertThat(result.succeeded().lines().getFirst())
        .isEqualTo(
            "MPI takes 60% of the program's time."
                + " Tuning can gain at most 60%: exchange of 20K bytes 60%.");
    assertThat(result.err()).contains("Tuning 2 ranks", "give a larger --budget");
  }

  @Test
  void withNothingToGainANamedFileIsACopyThatClaimsNoMeasurement() throws IOException {
    Result result =
        jmpitune
            .command("--profile-json", profile(0.3), "--platform", "zen4", "-o", "out.dat")
            .run();

    assertThat(result.succeeded().out()).contains("MPI takes 3%", "There is nothing to gain");
    assertThat(folder.resolve("out.dat"))
        .content()
        .contains("A copy of ", "tuning_generic_shm.dat", "btl_vader_eager_limit")
        .doesNotContain("origin");
  }

  @Test
  void aFailingProgramsOwnErrorIsShown() throws IOException {
    Path program = jmpitune.script("program", "echo 'ERROR: no input'; echo 'see log' >&2; exit 3");

    jmpitune
        .command("-n", 2, "--program", program)
        .run()
        .refused(125, "the program failed with exit code 3", "ERROR: no input", "see log");
  }

  @Test
  @WholeRunOnly
  void aNativeProgramIsTunedOnTheLibraryThatItIsLinkedWith() {
    MpiLibrary library = MpiLibrary.MPICH_4;
    List<Object> options = List.of("-n", 2, Yielding.options(library), "--budget", "1s");

    Result result =
        jmpitune.command(options, "--program", library.compile("recorded"), "allreduces").run();

    assertThat(result.succeeded().out()).contains("allreduce of 32000 bytes");
    assertThat(result.err()).contains("MPICH 4", "nothing is installed without that");
  }

  /** Of two ranks that run for 10 s, and exchange 20 KiB. */
  private Path profile(double mpiSeconds) throws IOException {
    String rank =
        """
        {"rank": %d, "host": "a", "seconds": 10, "mpiSeconds": %s,
         "calls": {"MPI_Sendrecv": {"count": 10, "bytes": 204800, "seconds": %2$s}}}
        """;
    return Files.writeString(
        folder.resolve("profile.json"),
        "{\"format\": 1, \"complete\": true, \"ranks\": [%s, %s]}"
            .formatted(rank.formatted(0, mpiSeconds), rank.formatted(1, mpiSeconds)));
  }
}
