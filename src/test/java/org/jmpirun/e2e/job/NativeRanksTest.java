package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where programs in C, Fortran and Python hang or die. Line numbers are those of their sources. */
class NativeRanksTest {
  private final LocalJob job;

  NativeRanksTest(@TempDir Path temporary) {
    job = new LocalJob(temporary);
  }

  static List<MpiLibrary> libraries() {
    return Sample.of(List.of(MpiLibrary.values()), 1);
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void aDeadlockInCBehindAScriptIsExplained(MpiLibrary library) {
    List<Object> program = List.of("sh", "-c", "$0; true", library.compile("deadlock"));
    Result result = hanging(library, 4, program).run().exited(124);
    assertThat(result.err())
        .contains(
            """
            jmpirun: the job is hung:
              rank 0 waits in MPI_Recv for rank 1 to send with tag 7 on MPI_COMM_WORLD
              rank 1 waits in MPI_Ssend for rank 0 to receive with tag 8 on MPI_COMM_WORLD
              ranks 2-3 wait in MPI_Allreduce for ranks 0-1 to join on MPI_COMM_WORLD
              Deadlock: rank 0 -> 1 -> 0.
              Mismatch: rank 1 sends with tag 8, but rank 0 receives with tag 7.
            """)
        .contains(
            """
            jmpirun: rank 0 in MPI_Recv from receive_halo; rank 1 in MPI_Ssend from exchange; \
            ranks 2-3 in MPI_Allreduce from exchange
            """)
        .contains(
            """
                MPI_Recv
                receive_halo (deadlock.c:6)
                exchange (deadlock.c:11)
                main (deadlock.c:23)
            """)
        .endsWith("for 1 s. --hang-timeout sets the limit.\n");
    assertThat(job.leftovers()).isEmpty();
  }

  @Test
  void aDeadlockInPythonIsExplained() {
    Path pySpy = MpiLibrary.OPEN_MPI_5.home().resolveSibling("py-spy/bin");
    assumeTrue(Files.isDirectory(pySpy) || System.getenv("CI") != null, "py-spy is not installed");
    List<Object> python = List.of("/usr/bin/python3", Project.resource("python/deadlock.py"));
    Command command =
        hanging(MpiLibrary.OPEN_MPI_4, 2, python).env("PATH", System.getenv("PATH") + ":" + pySpy);
    assertThat(command.run().exited(124).err())
        .contains("rank 0 waits in MPI_Mprobe for rank 1 to send with tag 5 on MPI_COMM_WORLD")
        .contains("Deadlock: rank 0 -> 1 -> 0.", "ranks 0-1 in MPI_Mprobe from exchange")
        .contains("deadlock.py:7)\n    <module> (", "deadlock.py:12)\n");
  }

  @Test
  @WholeRunOnly
  void aDeadlockInFortranIsExplained() {
    Path program = Project.scratch().resolve("fortran-deadlock");
    Path source = Project.resource("fortran/deadlock.f90");
    Command.of("mpifort.openmpi", "-g", "-o", program, source).run().succeeded();
    assertThat(hanging(MpiLibrary.OPEN_MPI_4, 2, program).run().exited(124).err())
        .contains("rank 1 waits in MPI_Recv for rank 0 to send with tag 3", "Deadlock: rank 0")
        .contains("ranks 0-1 in MPI_Recv from ", "(deadlock.f90:8)");
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void ranksThatDieOfASignalShowWhere(MpiLibrary library) {
    List<Object> program =
        List.of(
            "env", "A=b", library.compile("dying"), "null", "assert", "overflow", "thread", "call");
    Result result =
        job.jmpirun("-n", 5, "--keep-going", Yielding.options(library), program)
            .under("prlimit", "--core=0", "--stack=1048576")
            .run();
    assertThat(result.code()).isIn(128 + 6, 128 + 11);
    assertThat(result.err())
        .contains("rank 0 died in store from main", "store (dying.c:11)\n    main (dying.c:31)")
        .contains("rank 1 died in __assert_fail from check", "check (dying.c:16)")
        .contains("rank 2 died in descend", "descend (dying.c:22)\n    ...\n")
        .contains("rank 3 died in store")
        .contains("rank 4 died in main", "main (dying.c:36)");
    assertThat(job.leftovers()).isEmpty();
  }

  /** The script is run by env, runs other programs, and ends in a wrapper of its own. */
  @Test
  void aRankBehindAScriptShowsWhereItDiedAndOthersNeverSeeOurLibrary(@TempDir Path folder)
      throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("run"),
            """
            #!/usr/bin/env bash
            echo "preload=${LD_PRELOAD-none} $(grep -c libjmpirun-crash /proc/self/maps)"
            exec nice "$@"
            """);
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Result result =
        job.jmpirun("-n", 1, script, MpiLibrary.MPICH_4.compile("dying"), "null")
            .under("prlimit", "--core=0")
            .run()
            .exited(128 + 11);
    assertThat(result.lines()).containsExactly("preload=none 0");
    assertThat(result.err()).contains("rank 0 died in store from main");
  }

  /** It would refuse to start after another library. */
  @Test
  void aProgramWithAddressSanitizerRunsBehindAScript(@TempDir Path folder) throws IOException {
    Path source = Files.writeString(folder.resolve("a.c"), "int main(void) { return 7; }");
    Command.of("gcc", "-fsanitize=address", source).in(folder).run().succeeded();
    job.jmpirun("-n", 1, "sh", "-c", "exec \"$0\"", folder.resolve("a.out")).run().exited(7);
  }

  private Command hanging(MpiLibrary library, int ranks, Object program) {
    List<Object> options = List.of("--hang-timeout", "1s", "--mpi", library.home());
    return job.jmpirun("-n", ranks, options, Yielding.options(library), program);
  }
}
