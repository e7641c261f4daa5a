package org.jmpirun.e2e.profile;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.profile.SavedProfile.totals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The expected figures are the arithmetic of the programs' own arguments. */
class ProfileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("libraries")
  void countsAndBytesAreExactBehindAWrapperScript(MpiLibrary library) {
    Result result =
        profile(
                library,
                "sh",
                "-c",
                "\"$@\"; exit",
                "-",
                library.compile("recorded"),
                "all",
                "file.dat")
            .succeeded();

    assertThat(result.lines()).as("no error of our own").containsExactly("errors 1", "errors 1");
    SavedProfile profile = saved();
    assertThat(profile.complete()).isTrue();
    for (int rank = 0; rank < 2; rank++) {
      Map<String, String> calls = profile.calls(rank);
      assertThat(calls.remove("MPI_Test")).endsWith(" 0 B");
      assertThat(calls).containsExactlyInAnyOrderEntriesOf(expectedCalls(rank));
      assertThat(profile.histogram(rank, "MPI_Allreduce")).isEqualTo(Map.of(64, 7, 4096, 1));
      assertThat(profile.histogram(rank, "MPI_Irecv"))
          .isEqualTo(Map.of(1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 37));
      assertThat(profile.figure(rank, "mpiSeconds"))
          .isBetween(1e-6, profile.figure(rank, "seconds"));
    }
    int eachWay = 5050 + 3 * 16 + 96 + 16 + 8 + 32;
    assertThat(profile.bytesTo(0, 1)).isEqualTo(eachWay + 5 * 400 + 8);
    assertThat(profile.bytesTo(1, 0)).isEqualTo(eachWay + 4);
    assertThat(profile.bytesTo(1, 1)).isEqualTo(8);
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void persistentNeighborhoodAndPartitionedCallsCountTowardsEachPeer(MpiLibrary library) {
    profile(library, library.compile("recorded"), "blocks").succeeded();

    SavedProfile profile = saved();
    int persistent = 2 * 8 + 2 * 16;
    int partitioned = library == MpiLibrary.OPEN_MPI_4 ? 0 : 2 * 4 * 3 * 8;
    assertThat(profile.bytesTo(0, 1)).isEqualTo(1 + 4 + 2 * 4 + persistent + 2 * 32 + partitioned);
    assertThat(profile.calls(1).get("MPI_Startall"))
        .isEqualTo(partitioned == 0 ? null : totals(2, partitioned));
    assertThat(profile.bytesTo(1, 0)).isEqualTo(2 + 4 + persistent + 2 * 32);
    assertThat(profile.bytesTo(0, 0)).isEqualTo(2 * 8);
    assertThat(profile.calls(0))
        .contains(
            entry("MPI_Neighbor_alltoallv", totals(1, 1)),
            entry("MPI_Neighbor_allgather", totals(1, 4)),
            entry("MPI_Ineighbor_alltoall", totals(1, 2 * 4)),
            entry("MPI_Start", totals(4, 2 * 2 * 8 + 2 * 16)));
  }

  @ParameterizedTest
  @MethodSource("oneLibrary")
  void threadsLoseNoCounts(MpiLibrary library) {
    profile(library, library.compile("recorded"), "threads").succeeded();

    assertThat(saved().calls(1))
        .containsOnly(
            entry("MPI_Irecv", totals(40, 40 * 24)),
            entry("MPI_Isend", totals(40, 40 * 24)),
            entry("MPI_Waitall", totals(40, 0)),
            entry("MPI_Send", totals(40 * 5000, 0)));
  }

  @ParameterizedTest
  @CsvSource({"OPEN_MPI_4, mpifort.openmpi", "MPICH_4, mpifort.mpich"})
  void allThreeFortranBindingsAreSeen(MpiLibrary library, String compiler) {
    Command.of(compiler, "-w", "-o", "program", Project.resource("fortran/recorded.f90"))
        .in(folder)
        .run()
        .succeeded();

    profile(library, "./program").succeeded();

    assertSevenAllreducesAndAnExchange(3);
  }

  @ParameterizedTest
  @MethodSource("oneLibrary")
  void javaGivesTheSameFigures(MpiLibrary library) {
    profile(library, Project.program(RecordedInJava.class)).succeeded();

    assertSevenAllreducesAndAnExchange(1);
  }

  @Test
  void pythonGivesTheSameFigures() {
    String program =
        """
        from array import array
        from mpi4py import MPI
        for _ in range(7):
            MPI.COMM_WORLD.Allreduce(MPI.IN_PLACE, array('d', [0] * 10))
        peer = 1 - MPI.COMM_WORLD.rank
        MPI.COMM_WORLD.Sendrecv_replace(array('i', [0] * 3), peer, 0, peer, 0)
        """;
    profile(MpiLibrary.OPEN_MPI_4, "/usr/bin/python3", "-c", program).succeeded();

    assertSevenAllreducesAndAnExchange(1);
  }

  @Test
  void aKilledJobKeepsItsProfileAndNamesTheRankThatWasWaitedFor() {
    MpiLibrary library = MpiLibrary.MPICH_4;
    Result result =
        profile(
                library,
                List.of("--profile", "--profile-html", "page.html"),
                List.of(library.compile("recorded"), "killed", "<script>"))
            .exited(137);

    SavedProfile profile = saved();
    assertThat(profile.complete()).isFalse();
    assertThat(profile.calls(0))
        .containsOnly(entry("MPI_Barrier", totals(1, 0)), entry("MPI_Recv", totals(1, 0)));
    assertThat(profile.call(0, "MPI_Recv").get("seconds").getAsDouble()).isGreaterThan(1.9);
    assertThat(profile.figure(0, "cpuSeconds")).isPositive();
    assertThat(profile.figure(1, "peakMemoryBytes") - profile.figure(0, "peakMemoryBytes"))
        .isBetween(56.0 * (1 << 20), 72.0 * (1 << 20));
    assertThat(result.err())
        .contains("incomplete")
        .containsPattern("Verdict: rank 0 waits \\d+% of its time for (rank 1|a CPU) on host ");
    assertThat(folder.resolve("page.html"))
        .content()
        .contains("killed &lt;script&gt;", "incomplete")
        .doesNotContain("<script");
  }

  @Test
  void ranksThatShareOneCpuAreSeenToWaitForIt() {
    MpiLibrary library = MpiLibrary.OPEN_MPI_4;

    Result result =
        profile(library, "--profile", "taskset", "-c", 0, library.compile("recorded"), "computes");

    // Each computes for 0.4 s, so the one that ends last has waited for as long.
    double waited = saved().figure(0, "cpuWaitSeconds") + saved().figure(1, "cpuWaitSeconds");
    assertThat(waited).isGreaterThan(0.35);
    assertThat(result.succeeded().err()).containsPattern("Verdict: rank.* time for a CPU on host ");
  }

  @Test
  @WholeRunOnly
  void evenWithoutAProfileANoticeTellsOfAnotherProcessOnTheRanksCpu() {
    List<Object> spin = List.of("taskset", "-c", 0, "sh", "-c", "while :; do :; done");
    try (Running _ = Command.of(spin).start();
        Running job = Command.jmpirun("-n", 1, spin).start()) {
      job.until("the notice", () -> job.err().contains("other processes take"));

      assertThat(job.err()).containsPattern("take [4-9]\\d% of the ranks' CPU time");
    }
  }

  @Test
  @WholeRunOnly
  void anErrorHandlerThatJumpsOutOfACallLosesNoLaterOne() {
    MpiLibrary library = MpiLibrary.OPEN_MPI_4;

    profile(library, library.compile("recorded"), "jumps").succeeded();

    assertThat(saved().calls(0)).containsOnly(entry("MPI_Barrier", totals(2, 0)));
  }

  @Test
  void aStaticallyLinkedProgramGetsANotice() throws IOException {
    Files.writeString(folder.resolve("static.c"), "int main(void) { return 0; }");
    Command.of("gcc", "-static", "-o", "static", "static.c").in(folder).run().succeeded();

    Result result = profile(MpiLibrary.OPEN_MPI_4, "./static").succeeded();

    assertThat(result.err())
        .contains("No MPI call was recorded for ranks 0-1", "statically linked");
    assertThat(saved().complete()).isFalse();
  }

  @Test
  void aFileThatCannotBeWrittenIsRefusedBeforeTheJob() {
    Command.jmpirun("-n", 1, "--profile-html", "missing/page.html", "touch", "ran")
        .in(folder)
        .run()
        .refused(2, "--profile-html", "a folder that exists");
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void withoutTheOptionsRanksDoNotGetTheRecorder() {
    assertThat(Command.jmpirun("-n", 1, "cat", "/proc/self/maps").run().succeeded().out())
        .contains("libc")
        .doesNotContain("jmpirun-recorder");
  }

  static List<MpiLibrary> libraries() {
    return Sample.WHOLE
        ? List.of(MpiLibrary.values())
        : List.of(MpiLibrary.OPEN_MPI_4, MpiLibrary.MPICH_5);
  }

  static List<MpiLibrary> oneLibrary() {
    return Sample.of(List.of(MpiLibrary.values()), 1);
  }

  private static Map<String, String> expectedCalls(int rank) {
    Map<String, String> calls = new HashMap<>();
    calls.put("MPI_Send", rank == 0 ? totals(5 + 1, 5 * 400) : totals(1, 0));
    if (rank == 1) {
      calls.put("MPI_Recv", totals(5, 5 * 400));
    }
    calls.put("MPI_Isend", totals(100, 100 * 101 / 2));
    calls.put("MPI_Irecv", totals(100, 100 * 101 / 2));
    calls.put("MPI_Waitall", totals(5, 0));
    calls.put("MPI_Startall", totals(3, 3 * (16 + 16)));
    calls.put("MPI_Request_free", totals(2, 0));
    calls.put("MPI_Sendrecv", totals(1, 2 * 3 * 2 * 8));
    calls.put("MPI_Sendrecv_replace", totals(1, 8));
    calls.put("MPI_Allreduce", totals(8, 7 * 80 + 8000));
    calls.put("MPI_Gather", totals(1, 12));
    calls.put("MPI_Scatter", totals(1, 20));
    calls.put("MPI_Alltoallv", totals(1, 12));
    calls.put("MPI_Reduce_scatter", totals(1, 24));
    calls.put("MPI_Ibcast", totals(1, 18));
    calls.put("MPI_Neighbor_alltoall", totals(1, 16));
    calls.put("MPI_Comm_free", totals(3, 0));
    calls.put("MPI_Put", totals(1, 32));
    calls.put("MPI_Win_fence", totals(2, 0));
    calls.put("MPI_File_write_at_all", totals(1, 64));
    String once =
        "Ssend Rsend Wait Waitany Waitsome Send_init Recv_init Comm_split Cart_create"
            + " Intercomm_create Win_allocate Win_free File_open File_close";
    List.of(once.split(" ")).forEach(name -> calls.put("MPI_" + name, totals(1, 0)));
    return calls;
  }

  private void assertSevenAllreducesAndAnExchange(int times) {
    SavedProfile profile = saved();
    assertThat(profile.complete()).isTrue();
    for (int rank = 0; rank < 2; rank++) {
      assertThat(profile.calls(rank))
          .containsOnly(
              entry("MPI_Allreduce", totals(7L * times, 560L * times)),
              entry("MPI_Sendrecv_replace", totals(times, 12L * times)));
      assertThat(profile.bytesTo(rank, 1 - rank)).isEqualTo(12L * times);
    }
  }

  private Result profile(MpiLibrary library, Object... words) {
    return Command.jmpirun(
            List.of("-n", 2, "--mpi", library.home(), "--profile-json", "profile.json"),
            Yielding.options(library),
            List.of(words))
        .in(folder)
        .run();
  }

  private SavedProfile saved() {
    return SavedProfile.read(folder.resolve("profile.json"));
  }
}
