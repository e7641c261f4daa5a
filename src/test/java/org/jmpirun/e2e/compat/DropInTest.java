package org.jmpirun.e2e.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A site makes {@code mpirun} a symbolic link to jmpirun, and changes no job script. */
class DropInTest {
  /** It sets each launcher's own variable, as portable scripts and test suites do. */
  private static final String JOB_SCRIPT =
      """
      set -u
      export LC_ALL=C
      cpus() { sed -n 's/^Cpus_allowed_list:.//p' /proc/self/status; }

      mpirun -n 1 "$program" : -n 1 "$program" | sort

      echo "$hosts" >hosts
      PRTE_MCA_hwloc_default_binding_policy=none \\
        env {OMPI_MCA_orte,PRTE_MCA_prte}_default_hostfile=hosts {,I_MPI_}HYDRA_HOST_FILE=hosts \\
        mpirun $count echo rank | grep -c rank

      OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none HYDRA_BINDING=none I_MPI_PIN=0 \\
        mpirun -n 2 grep Cpus_allowed_list /proc/self/status | grep -c "\\b$(cpus)$"

      name=$'gr\\xfcn \\xc3\\xbc'
      mkdir "$name" && cd "$name" && touch "$name.in"
      NAME=$name mpirun -n 1 sh -c 'test -f "$1" && test -f "$NAME.in" && echo same bytes; exit 3' - "$name.in"
      echo "code $?"
      cd .. && rm -r "$name"

      MPIEXEC_TIMEOUT=1 I_MPI_JOB_TIMEOUT=1 mpirun -n 1 sleep 60 >/dev/null || echo "ended early"
      """;

  @TempDir Path folder;

  static List<MpiLibrary> libraries() {
    return Sample.WHOLE ? List.of(MpiLibrary.values()) : List.of(MpiLibrary.OPEN_MPI_4);
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void aJobScriptRunsTheSameThroughALink(MpiLibrary library) throws IOException {
    Path theirs = Files.createDirectory(folder.resolve("theirs"));
    executable(theirs.resolve("mpirun"), "exec " + library.launcher() + " \"$@\"");
    Path ours = Files.createDirectory(folder.resolve("ours"));
    Files.createSymbolicLink(ours.resolve("mpirun"), Project.bin("jmpirun"));

    Result expected = runScript(library, theirs);

    assertThat(expected.lines())
        .as("%s", expected)
        .containsExactly(
            "rank 0 of 2", "rank 1 of 2", "3", "2", "same bytes", "code 3", "ended early");
    Result actual = runScript(library, ours);
    assertThat(actual.lines()).as("%s", actual).isEqualTo(expected.lines());
  }

  @Test
  void aWrapperMayRunAnOlderJavaFirst() throws IOException {
    Path older = Path.of("/usr/lib/jvm/default-java/bin/java");
    assumeTrue(Files.exists(older), "the system has no Java of its own");
    Path program = MpiLibrary.OPEN_MPI_4.compile("one");
    Path wrapper = executable(folder.resolve("wrapper"), older + " -version && exec " + program);

    assertThat(Command.jmpirun("-n", 2, wrapper).run().succeeded().lines())
        .containsExactlyInAnyOrder("rank 0 of 2", "rank 1 of 2");
  }

  private Result runScript(MpiLibrary library, Path bin) {
    return Command.of("bash", "-c", JOB_SCRIPT)
        .env("PATH", bin + ":" + library.launcher().getParent() + ":/usr/bin:/bin")
        .env(Map.of("OMPI_ALLOW_RUN_AS_ROOT", "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"))
        .env("program", library.compile("one"))
        .env("hosts", library.isOpenMpi() ? "localhost slots=3" : "localhost:3")
        // Intel MPI takes no count from the file that its variable names.
        .env("count", library == MpiLibrary.INTEL ? "-n 3" : "")
        .in(folder)
        .run()
        .succeeded();
  }

  private static Path executable(Path file, String command) throws IOException {
    assertThat(Files.writeString(file, "#!/bin/sh\n" + command + "\n").toFile().setExecutable(true))
        .isTrue();
    return file;
  }
}
