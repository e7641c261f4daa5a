package org.jmpirun.e2e.wireup;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Command.jmpirun;
import static org.jmpirun.e2e.wireup.Worlds.assertOneWorld;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.SampledLibraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class OneHostWorldTest {
  private static final String PYTHON = "/usr/bin/python3";

  /** What schedulers and other launchers leave in the environment of a shell that they start. */
  private static final Map<String, String> LEFTOVERS =
      Map.ofEntries(
          entry("SLURM_JOBID", "7"),
          entry("SLURM_NODELIST", "localhost"),
          entry("SLURM_STEP_NUM_TASKS", "1"),
          entry("SLURM_PROCID", "0"),
          entry("LSB_JOBID", "7"),
          entry("JSM_JSRUN_PORT", "1"),
          entry("FLUX_JOB_ID", "7"),
          entry("PMI_FD", "99"),
          entry("PMI_RANK", "5"),
          entry("PMI_SIZE", "6"),
          entry("I_MPI_PMI_LIBRARY", "/usr/lib64/libpmi2.so"),
          entry("PMIX_NAMESPACE", "slurm.pmix.7.0"),
          entry("PMIX_RANK", "5"),
          entry("PMIX_SERVER_URI51", "pmix-server.1;tcp4://127.0.0.1:1"),
          entry("PMIX_SERVER_URI41", "pmix-server.1;tcp4://127.0.0.1:1"),
          entry("PMIX_SERVER_TMPDIR", "/nonexistent"),
          entry("PMIX_SECURITY_MODE", "munge"),
          entry("PMIX_GDS_MODULE", "ds21"),
          entry("PMIX_HOSTNAME", "elsewhere"),
          entry("OMPI_MCA_ess", "singleton"),
          entry("OMPI_MCA_orte_launch", "1"),
          entry("OMPI_MCA_orte_local_daemon_uri", "1.0;tcp://127.0.0.1:1"),
          entry("OMPI_PARENT_PORT", "1.0:2"));

  @ParameterizedTest
  @SampledLibraries
  void severalProgramsFormOneWorldWhateverOtherLaunchersLeftBehind(MpiLibrary library) {
    Path world = library.compile("world");

    Result result =
        jmpirun("--hosts", "localhost:5", "-n", 1, world, ":", "-n", 2, world)
            .under("env", LEFTOVERS.entrySet().stream().map(Object::toString).toList())
            .run();

    assertOneWorld(result, 'a', 'a', 'a');
    assertThat(result.out())
        .contains(
            "rank 0 of 3, sum 3, program 0, universe 5,",
            "rank 1 of 3, sum 3, program 1, universe 5,",
            "rank 2 of 3, sum 3, program 1, universe 5,");
  }

  @Test
  void openMpi4sInfoEnvNamesTheCommandAsItsOwnLauncherDoes() {
    Path program = MpiLibrary.OPEN_MPI_4.compile("info-env");
    List<Object> job = List.of("-n", 1, program, "one", "two words");
    Result peer = Command.of("mpirun.openmpi", "--allow-run-as-root", job).run().succeeded();
    assertThat(jmpirun(job).run().succeeded().out()).isEqualTo(peer.out()).contains("two words");
  }

  @ParameterizedTest
  @SampledLibraries
  void aProgramJoinsFromBehindAWrapperThatClosesItsDescriptors(MpiLibrary library) {
    String wrapper = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1]))";

    assertOneWorld(
        jmpirun("-n", 2, PYTHON, "-c", wrapper, library.compile("world")).run(), 'a', 'a');
  }

  /** With this many ranks on a host, they get its topology from the server. */
  @Test
  void sixteenRanksJoin() {
    Result result = jmpirun("-n", 16, MpiLibrary.OPEN_MPI_5.compile("world")).run();

    assertOneWorld(result, "a".repeat(16).toCharArray());
  }

  @ParameterizedTest
  @CsvSource({"OPEN_MPI_4, PMIX_SERVER_URI4", "MPICH_5, PMI_PORT"})
  void strayConnectionsHoldNobodyUp(MpiLibrary library, String address) {
    String wrapper =
        """
        port=${!1##*:}
        exec 7<>/dev/tcp/127.0.0.1/$port 8<>/dev/tcp/127.0.0.1/$port
        echo 'GET /metrics HTTP/1.1 and so on' >&8
        exec "$0"
        """;

    assertOneWorld(
        jmpirun("-n", 2, "bash", "-c", wrapper, library.compile("world"), address).run(), 'a', 'a');
  }

  @Test
  void pythonJoinsWithMpi4py() {
    String script = "from mpi4py import MPI; print(MPI.COMM_WORLD.allreduce(1))";

    assertThat(jmpirun("-n", 2, PYTHON, "-c", script).run().succeeded().lines())
        .containsExactly("2", "2");
  }

  @ParameterizedTest
  @SampledLibraries
  void anAbortEndsTheJobWithItsCode(MpiLibrary library) {
    assertThat(jmpirun("-n", 2, library.compile("fatal"), 42).run().exited(42).err())
        .contains("jmpirun: rank 1");
  }

  @Test
  void theErrorMessagesThatOpenMpi5HandsToItsLauncherAreShown() {
    Result result = jmpirun("-n", 2, MpiLibrary.OPEN_MPI_5.compile("fatal")).run();

    assertThat(result.code()).isNotZero();
    assertThat(result.err()).contains("An error occurred in MPI_Send", "MPI_ERR_RANK");
  }

  @ParameterizedTest
  @MethodSource("org.jmpirun.e2e.wireup.Worlds#openMpis")
  void pinnedRanksKnowWhatHardwareTheyShare(MpiLibrary library) {
    Result result =
        jmpirun("-n", 2, "--bind-to", "core", library.compile("locality"))
            .env("HWLOC_SYNTHETIC", "package:1 core:2 pu:1")
            .run();

    assertThat(result.succeeded().lines()).containsExactly("2 on the socket, 1 on the core");
  }
}
