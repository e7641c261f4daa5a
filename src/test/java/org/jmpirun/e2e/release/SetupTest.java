package org.jmpirun.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The set-up on a host with neither apt nor MPI. A stand-in for conda prints its arguments. */
class SetupTest {
  @TempDir Path home;
  private Path bin;

  @BeforeEach
  void makeBarePath() throws IOException {
    bin = Files.createDirectory(home.resolve("bin"));
    for (String tool : List.of("rm", "mkdir")) {
      Files.copy(Path.of("/bin", tool), bin.resolve(tool));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"micromamba", "mamba", "conda"})
  void condaForgesMpiIsAnnouncedAndInstalledOnce(String conda) throws IOException {
    String script =
        """
        #!/bin/sh
        echo "ran $*" >&2
        while [ "$1" != --prefix ]; do shift; done
        mkdir -p "$2"
        """;
    assertThat(Files.writeString(bin.resolve(conda), script).toFile().setExecutable(true)).isTrue();
    Path target = home.resolve(".local/share/jmpirun/runtime");
    assertThat(installMpi().succeeded().err())
        .contains("installing from conda-forge into " + target + ": openmpi ")
        .contains("--channel conda-forge --prefix " + target + " openmpi ");
    assertThat(installMpi().succeeded().err()).isEmpty();
  }

  @Test
  void withoutCondaItSaysWhatToInstall() {
    assertThat(installMpi().exited(1).err()).contains("Put micromamba, mamba or conda on the PATH");
  }

  private Result installMpi() {
    String script = "PATH=$1 jmpirun_home=$0; . \"$0/libexec/setup.sh\"; install_mpi";
    return Command.of("bash", "-euc", script, Project.HOME, bin)
        .env("HOME", home)
        .withoutEnv("XDG_DATA_HOME")
        .run();
  }
}
