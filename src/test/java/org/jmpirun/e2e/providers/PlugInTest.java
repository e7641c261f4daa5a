package org.jmpirun.e2e.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.MpiLibrary.MPICH_5;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_4;
import static org.jmpirun.e2e.support.MpiLibrary.OPEN_MPI_5;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plug-in without which Open MPI 4.1.4 takes ULONG_MAX for -1. */
class PlugInTest {
  private static final String MAX = Long.toUnsignedString(-1);
  private static final String RIGHT = MAX + " 1";

  @TempDir Path home;

  @Test
  void unsignedLongsAreComparedAsUnsigned() {
    assertThat(Command.jmpirun("-n", 2, OPEN_MPI_4.compile("unsigned-long")).run().lines())
        .containsExactly(RIGHT, RIGHT);
  }

  @Test
  void theyAreAlsoWhereAScriptHidesTheLibraryBehindAnother() {
    Command launch =
        Command.jmpirun("-n", 2, "sh", "-c", "exec \"$0\"", OPEN_MPI_4.compile("unsigned-long"));
    String path = MPICH_5.home().resolve("bin") + ":" + System.getenv("PATH");
    assertThat(launch.env("PATH", path).run().lines()).containsExactly(RIGHT, RIGHT);
  }

  @Test
  void anotherReleaseBehindAScriptTakesNoNotice() {
    Path program = OPEN_MPI_5.compile("unsigned-long");
    Result result = Command.jmpirun("-n", 1, "sh", "-c", "exec \"$0\"", program).run().succeeded();
    assertThat(result.out() + result.err()).isEqualTo(MAX + " " + MAX + "\n");
  }

  @Test
  void theUsersOwnComponentsAreStillFound() throws IOException {
    Path file = Files.createDirectory(home.resolve(".openmpi")).resolve("mca-params.conf");
    Files.writeString(file, "mca_base_component_path = /site/components\n");
    Command launch = Command.jmpirun("-n", 1, "printenv", "OMPI_MCA_opal_mca_base_component_path");
    assertThat(launch.env("HOME", home).run().succeeded().out())
        .matches("/site/components:.*/lib/openmpi-\\w+\n");
  }
}
