package org.jmpirun.e2e.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.e2e.support.MpiLibrary.INTEL;
import static org.jmpirun.e2e.support.MpiLibrary.MPICH_4;
import static org.jmpirun.e2e.support.MpiLibrary.MPICH_5;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_4;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_5;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.providers.mpi.MpiFinder;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiLookup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingMpiTest {
  private final Map<String, String> environment = new HashMap<>(Map.of("PATH", "/usr/bin"));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "OPEN_MPI_4, Open MPI 4.,     '[LIBFABRIC, UCX, PSM2, SOCKETS]'",
    "OPEN_MPI_5, Open MPI 5.,     '[LIBFABRIC, UCX, SOCKETS]'",
    "MPICH_4,    MPICH 4.,        '[UCX]'",
    "MPICH_5,    MPICH 5.,        '[LIBFABRIC, UCX]'",
    "INTEL,      Intel MPI 2021., '[LIBFABRIC]'"
  })
  void aFolderAndLinkageGiveTheSameLibrary(MpiLibrary library, String title, String drivers)
      throws IOException {
    MpiInstallation named = find(library.home().toString()).installation().orElseThrow();
    assertThat(named.title()).startsWith(title);
    assertThat(named.drivers()).hasToString(drivers);
    assertThat(Path.of(named.library())).isEqualTo(library.sharedObject().toRealPath());
    MpiLookup linked = find("", Traffic.program(library));
    assertThat(linked.installation()).hasValue(named);
    assertThat(linked.linked()).isTrue();
  }

  @Test
  void thePathBeatsModulesWhichBeatTheSystem() {
    assertThat(title(find("mpich"))).startsWith("MPICH 4");
    environment.put("I_MPI_ROOT", INTEL.home().toString());
    assertThat(title(find(""))).startsWith("Intel MPI");
    environment.put("PATH", "/usr/bin:" + MPICH_5.home().resolve("bin"));
    assertThat(title(find(""))).startsWith("MPICH 5");
    assertThat(title(find("OpenMPI"))).startsWith("Open MPI 4");
  }

  @Test
  void linkageIsFollowedThroughAProgramsOwnLibraryButNotThroughAScript() throws IOException {
    gcc(
        "-shared",
        "-o",
        "libsolver.so",
        "-xc",
        "/dev/null",
        "-xnone",
        OPEN_MPI_5.sharedObject(),
        "-Wl,-rpath," + OPEN_MPI_5.sharedObject().getParent());
    gcc("-shared", "-o", "app", "-xc", "/dev/null", "-L.", "-lsolver", "-Wl,-rpath,$ORIGIN");
    assertThat(title(find("", folder.resolve("app")))).startsWith("Open MPI 5");
    assertThat(find("", Files.writeString(folder.resolve("run"), "#!/bin/sh\n./app\n")).linked())
        .isFalse();
  }

  /** Uncured, MPICH 4.0 takes 2^31 for a negative number. */
  @Test
  void aLibraryThatAScriptHidesIsStillCured() {
    assertThat(
            Command.jmpirun("-n", 2, "sh", "-c", "exec \"$0\"", MPICH_4.compile("unsigned-max"))
                .run()
                .succeeded()
                .lines())
        .containsExactly("2147483648", "2147483648");
  }

  @Test
  void aProgramWithoutRpathGetsTheLibraryThatIsNamed() {
    gcc(
        "-o",
        "app",
        "-I",
        MPICH_5.home().resolve("include"),
        Project.resource("c/traffic.c"),
        MPICH_5.sharedObject());
    assertThatThrownBy(() -> find("", folder.resolve("app")))
        .hasMessageContaining("needs libmpi.so.12, which was not found");
    Result result =
        Command.jmpirun("-n", 2, "--mpi", INTEL.home(), "--debug", 1, folder.resolve("app")).run();
    assertThat(result.succeeded().out()).contains("Intel MPI 2021", Traffic.DELIVERED);
  }

  @Test
  void conflictsWithLinkageAreRefused() {
    Command.jmpirun("--mpi", "openmpi", Traffic.program(MPICH_4))
        .run()
        .refused(2, "is linked with", "libmpich.so", "--mpi openmpi is Open MPI");
    assertThatThrownBy(() -> find(OPEN_MPI_4.home().toString(), Traffic.program(OPEN_MPI_5)))
        .hasMessageContaining("Leave out --mpi");
    assertThatThrownBy(() -> find("", Traffic.program(OPEN_MPI_4), Traffic.program(MPICH_4)))
        .hasMessageContaining("Build them all with one MPI library");
  }

  @Test
  void aBadNameFolderOrLibraryIsRefusedWithTheCause() throws IOException {
    assertThatThrownBy(() -> find("opnempi")).hasMessageEndingWith("Did you mean openmpi?");
    assertThatThrownBy(() -> find("intel"))
        .hasMessageContaining("no Intel MPI that loads was found");
    assertThatThrownBy(() -> find(folder.toString()))
        .hasMessageContaining("holds no lib/libmpi.so");
    gcc("-shared", "-o", "libgone.so", "-xc", "/dev/null");
    gcc("-shared", "-o", "libmpi.so", "-xc", "/dev/null", "-L.", "-lgone");
    assertThatThrownBy(() -> find(folder.toString()))
        .hasMessageContaining("is not Open MPI, MPICH or Intel MPI");
    Files.delete(folder.resolve("libgone.so"));
    assertThatThrownBy(() -> find(folder.toString()))
        .hasMessageContaining("does not load (libgone.so: cannot open");
  }

  @Test
  void withNoMpiOnlyJavaJobsAreRefusedUntilQuickstartInstallsOne() throws IOException {
    Cluster cluster = Cluster.shared();
    Path data = cluster.newFolder();
    Path openMpi = OPEN_MPI_4.sharedObject().toRealPath();
    try (var _ = cluster.head().replace(openMpi, Path.of("/dev/null"));
        var _ = cluster.head().replace(MPICH_4.sharedObject().toRealPath(), Path.of("/dev/null"))) {
      assertThat(
              cluster
                  .jmpirun("-n", 1, "echo", "ran")
                  .env("XDG_DATA_HOME", data)
                  .run()
                  .succeeded()
                  .lines())
          .containsExactly("ran");
      Command java = cluster.jmpirun("--dry-run", Project.APP_JAR).env("XDG_DATA_HOME", data);
      java.run().refused(125, "no MPI library was found", "bin/quickstart");
      Files.createSymbolicLink(
          Files.createDirectory(data.resolve("jmpirun")).resolve("runtime"), OPEN_MPI_5.home());
      assertThat(java.run().succeeded().out()).contains("Open MPI 5");
    }
  }

  private MpiLookup find(String option, Path... programs) {
    return MpiFinder.find(
        Optional.of(option).filter(o -> !o.isEmpty()), List.of(programs), environment);
  }

  private static String title(MpiLookup lookup) {
    return lookup.installation().orElseThrow().title();
  }

  private void gcc(Object... words) {
    Command.of("gcc", "-Wl,--no-as-needed,--allow-shlib-undefined", List.of(words))
        .in(folder)
        .run()
        .succeeded();
  }
}
