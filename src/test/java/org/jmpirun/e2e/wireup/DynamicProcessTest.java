package org.jmpirun.e2e.wireup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Command.jmpirun;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Spawning, ports and published names. */
class DynamicProcessTest {
  private static final String OPEN_MPIS = "org.jmpirun.e2e.wireup.Worlds#openMpis";

  @ParameterizedTest
  @MethodSource(OPEN_MPIS)
  void openMpiSpawnsOnOneHost(MpiLibrary library) {
    Path spawn = library.compile("spawn");

    assertThat(jmpirun("-n", 1, spawn, spawn, "word").run().succeeded().lines())
        .hasSize(3)
        .contains("2 children, sum 1");
  }

  /** In every run, PeerFlagsTest has MPICH 5 spawn on another host. */
  static List<MpiLibrary> spawningLibraries() {
    return Sample.WHOLE
        ? List.of(
            MpiLibrary.OPEN_MPI_4, MpiLibrary.OPEN_MPI_5, MpiLibrary.INTEL, MpiLibrary.MPICH_5)
        : List.of(MpiLibrary.OPEN_MPI_4, MpiLibrary.OPEN_MPI_5, MpiLibrary.INTEL);
  }

  @ParameterizedTest
  @MethodSource("spawningLibraries")
  void severalProgramsAreSpawnedWithTheirOwnArgumentsFoldersAndHosts(MpiLibrary library) {
    Result result =
        Cluster.shared()
            .unpinned("--hosts", "head:1,a:1", "--wdir", "/etc", library.compile("spawn"), "self")
            .env("SPAWN_HOST", "a")
            .run();

    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder(
            "child 0 of 3, program 0, 'one word', in /etc on head",
            "child 1 of 3, program 1, 'other', in /usr on a",
            "child 2 of 3, program 1, 'other', in /usr on a",
            "3 children, sum 3");
  }

  @Test
  void aRelativeProgramIsSpawnedFromARelativeFolder(@TempDir Path folder) throws IOException {
    Path spawn = MpiLibrary.OPEN_MPI_4.compile("spawn");
    Path inner = Files.createDirectory(folder.resolve("inner"));
    Files.copy(spawn, folder.resolve("spawn"));
    Files.copy(spawn, inner.resolve("spawn"));
    Command job = jmpirun("-n", 1, "env", "./spawn", "self");

    assertThat(job.in(folder).env("SPAWN_FOLDER", "inner").run().succeeded().out())
        .contains("'other', in " + inner, "3 children, sum 3");
  }

  @Test
  void aSpawnedProgramNamedJavaIsTheRanksJvmWithTheBindings() {
    Result result = jmpirun("-n", 1, Project.program(Spawning.class), Project.TEST_CLASSES).run();

    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("parent got 3", "child got 1", "child got 1");
  }

  @Test
  void aMissingProgramIsAnErrorThatTheParentCanHandle() {
    Result result = jmpirun("-n", 1, MpiLibrary.OPEN_MPI_4.compile("spawn"), "absent").run();

    assertThat(result.succeeded().lines()).containsExactly("spawn failed");
    assertThat(result.err()).contains("MPI_Comm_spawn", "absent");
  }

  /** Parting is a fence over two of the three ranks. */
  @ParameterizedTest
  @MethodSource(OPEN_MPIS)
  void openMpiConnectsThroughAPublishedPort(MpiLibrary library) {
    Result result =
        Cluster.shared().unpinned("--hosts", "head:1,a:2", library.compile("ports"), "talk").run();

    assertThat(result.succeeded().lines())
        .containsExactly("before: absent", "published: found", "received 42", "after: absent");
  }

  @ParameterizedTest
  @EnumSource(names = {"MPICH_4", "MPICH_5", "INTEL"})
  void theMpichFamilyPublishesNames(MpiLibrary library) {
    assertThat(jmpirun("-n", 2, library.compile("ports")).run().succeeded().lines())
        .containsExactly("before: absent", "published: found", "port harbour", "after: absent");
  }
}
