package org.jmpirun.e2e.bindings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.jmpirun.e2e.bindings.ranks.Hello;
import org.jmpirun.e2e.cluster.Cluster;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.SampledLibraries;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One program, unchanged, on every library and under every launcher. */
class EveryLibraryTest {
  private static Path jar;

  @BeforeAll
  static void packTheProgram() throws IOException {
    jar = Project.scratch().resolve("every-library.jar");
    String manifest = "Manifest-Version: 1.0\nMain-Class: " + Hello.class.getName() + "\n";
    String entry = Hello.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream out =
        new JarOutputStream(
            Files.newOutputStream(jar),
            new Manifest(new ByteArrayInputStream(manifest.getBytes(UTF_8))))) {
      out.putNextEntry(new JarEntry(entry));
      Files.copy(Project.TEST_CLASSES.resolve(entry), out);
    }
  }

  @ParameterizedTest
  @SampledLibraries
  void theJarRunsOnOneHost(MpiLibrary library) {
    formsOneWorld(library, Command.jmpirun("--mpi", library.home(), "-n", 2, jar));
  }

  @ParameterizedTest
  @SampledLibraries
  void theJarRunsOnTwoHosts(MpiLibrary library) {
    try (Running job =
        Cluster.shared().unpinned("--mpi", library.home(), "--hosts", "a:1,b:1", jar).start()) {
      job.until(
          "both ranks' lines", () -> job.out().lines().count() == 2 || !job.process().isAlive());
      assertThat(job.out())
          .as(job.err())
          .contains(
              "sum 3 at a on " + library.versionStart(), "sum 3 at b on " + library.versionStart());
      // Over TCP, MPICH 4.0.2 often hangs in MPI_Finalize, under its own launcher too.
      if (library == MpiLibrary.MPICH_4) {
        job.process().destroy();
        job.await();
      } else {
        job.await().succeeded();
      }
    }
  }

  @ParameterizedTest
  @SampledLibraries
  void underALibrarysOwnLauncherThatLibraryIsFound(MpiLibrary library) {
    formsOneWorld(library, ownLauncher(library));
  }

  @Test
  void aLibraryThatCannotJoinTheLaunchersWorldIsRefused() {
    Result result =
        ownLauncher(MpiLibrary.OPEN_MPI_4)
            .env("JMPIRUN_MPI_LIBRARY", MpiLibrary.MPICH_4.sharedObject())
            .run();

    assertThat(result.code()).isNotZero();
    assertThat(result.out()).doesNotContain("sum");
    assertThat(result.err())
        .contains("started 2 ranks", "libmpich.so.12 made a world of 1", "JMPIRUN_MPI_LIBRARY");
  }

  @ParameterizedTest
  @ValueSource(strings = {"JMPIRUN_SIZE", "SLURM_STEP_NUM_TASKS"})
  void aLoneRankOfALargerJobIsRefused(String variable) {
    assertThat(Jobs.alone(MpiLibrary.MPICH_4, Hello.class).env(variable, 4).run().exited(1).err())
        .contains("started 4 ranks (" + variable + ")");
  }

  @Test
  void withNothingSetTheSystemsLibraryIsFound() {
    assertThat(Command.of(Jobs.java(Hello.class)).run().succeeded().out()).startsWith("sum 1 at ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/missing/libmpi.so: cannot open", "libm.so.6: not an MPI library"})
  void aWrongLibraryIsNamedByInit(String reason) {
    Result result =
        Command.of(Jobs.java(Hello.class)).env("JMPIRUN_MPI_LIBRARY", reason.split(":")[0]).run();

    assertThat(result.exited(1).err())
        .contains("MPIException: no MPI library could be loaded", reason)
        .doesNotContain("InInitializerError");
  }

  private static Command ownLauncher(MpiLibrary library) {
    List<String> options =
        library.isOpenMpi()
            ? List.of(
                "--allow-run-as-root",
                "--oversubscribe",
                "--mca",
                "pml",
                "ob1",
                "--mca",
                "btl",
                "self,vader")
            : List.of();
    return Command.of(library.launcher(), options, "-n", 2, Jobs.java(Hello.class));
  }

  private static void formsOneWorld(MpiLibrary library, Command command) {
    Result result = command.run().succeeded();
    assertThat(result.lines())
        .hasSize(2)
        .allSatisfy(
            line ->
                assertThat(line).startsWith("sum 3 at ").contains(" on " + library.versionStart()));
  }
}
