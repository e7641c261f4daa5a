package org.jmpirun.e2e.providers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.SampledLibraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class OneHostProviderTest {
  private static final String PSM2_KEY = "OMPI_MCA_orte_precondition_transports";

  @ParameterizedTest
  @SampledLibraries
  void mlxWithoutItsHardwareRunsOnSharedMemoryWithOneNotice(MpiLibrary library) {
    Result result =
        Command.jmpirun("-n", 2, "--debug", 1, Traffic.program(library))
            .env("FI_PROVIDER", "mlx")
            .run()
            .succeeded();
    assertThat(result.lines())
        .contains(Traffic.DELIVERED)
        .anyMatch(line -> line.matches(".*Transport: .*shared memory"))
        .noneMatch(line -> line.contains("UCX  WARN"));
    assertThat(result.err().lines()).singleElement().asString().contains("no InfiniBand port");
  }

  @Test
  void intelMpiIsStoppedBeforeItWouldDieOfMlx() {
    Command.jmpirun("-n", 2, Traffic.program(MpiLibrary.INTEL))
        .env("FI_PROVIDER", "mlx")
        .env("I_MPI_FABRICS", "ofi")
        .run()
        .refused(
            125,
            "provider mlx cannot be used with Intel MPI",
            "no InfiniBand port",
            "--provider tcp");
  }

  @Test
  void ucxAndPsmLeaveTheJvmItsSignals() {
    for (List<String> transport :
        List.of(
            List.of("--provider", "mlx"), List.of("--provider", "tcp", "--mca", "mtl", "ofi"))) {
      Result result =
          Command.jmpirun(
                  "-n",
                  1,
                  "--mpi",
                  MpiLibrary.OPEN_MPI_4.home(),
                  transport,
                  Project.program(NullDereferences.class))
              .run();
      assertThat(result.succeeded().lines()).containsExactly("caught 99900");
    }
  }

  @Test
  void protectionsAreSetUnlessTheUserSetThem() {
    List<String> plain = Command.jmpirun("-n", 1, "env").run().succeeded().lines();
    assertThat(plain).contains("UCX_ERROR_SIGNALS=", "IPATH_NO_BACKTRACE=1", "HFI_NO_BACKTRACE=1");
    assertThat(plain).anyMatch(line -> line.matches(PSM2_KEY + "=\\p{XDigit}{16}-\\p{XDigit}{16}"));

    Result own =
        Command.jmpirun("-n", 1, "-x", "UCX_ERROR_SIGNALS=ILL", "-x", PSM2_KEY + "=1-2", "env")
            .run();
    assertThat(own.lines()).contains("UCX_ERROR_SIGNALS=ILL", PSM2_KEY + "=1-2");
    assertThat(own.err()).isEmpty();
  }

  @Test
  void fiProviderPassesThroughBesideAUsersOwnTransport() {
    Result result =
        Command.jmpirun(
                "-n",
                1,
                "--mpi",
                "openmpi",
                "-x",
                "FI_PROVIDER=efa",
                "--mca",
                "btl",
                "tcp,self",
                "env")
            .run();
    assertThat(result.succeeded().lines())
        .contains("FI_PROVIDER=efa", "OMPI_MCA_btl=tcp,self")
        .noneMatch(line -> line.startsWith("OMPI_MCA_pml="));
  }

  @Test
  void intelMpiSpawnsOnOneHost() {
    Result result =
        Command.jmpirun("-n", 1, "--oversubscribe", MpiLibrary.INTEL.compile("spawn"), "self")
            .run();
    assertThat(result.succeeded().lines()).contains("3 children, sum 3");
  }

  @Test
  void aProviderThatConflictsWithAParameterIsRefused() {
    Command.jmpirun("--mpi", "openmpi", "--provider", "mlx", "--mca", "pml", "ob1", "true")
        .run()
        .refused(2, "conflicts with OMPI_MCA_pml=ob1");
  }

  @Test
  void aWarmLaunchProbesNothing(@TempDir Path cache) throws IOException {
    Path trace = cache.resolve("trace");
    Command dryRun =
        Command.jmpirun(
                "-n", 1, "--dry-run", "--provider", "tcp", Traffic.program(MpiLibrary.OPEN_MPI_4))
            .env("XDG_CACHE_HOME", cache)
            .env("JMPIRUN_AOT", "off")
            .under("strace", "-f", "--seccomp-bpf", "-s", 200, "-e", "trace=execve", "-o", trace);
    assertThat(dryRun.run().succeeded().out()).contains("libfabric version: 1.");
    assertThat(Files.readString(trace)).contains("ProbeMain");
    assertThat(dryRun.run().succeeded().out()).contains("libfabric version: 1.");
    assertThat(Files.readString(trace)).doesNotContain("ProbeMain");
  }
}
