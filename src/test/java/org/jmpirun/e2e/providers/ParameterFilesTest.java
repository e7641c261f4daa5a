package org.jmpirun.e2e.providers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What Open MPI's parameter files set is what the library runs with. */
class ParameterFilesTest {
  @TempDir Path home;

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5"})
  void theUsersFileBeatsOurDefaultsAndTheReportNamesIt(MpiLibrary library) throws IOException {
    // By itself, the library takes all that follows the equals sign for the value.
    String value =
        library == MpiLibrary.OPEN_MPI_4 ? "self,tcp\r" : "'self,tcp' # no shared memory";
    Path file = userFile("btl = " + value + "\nbtl_tcp_if_include = lo\n");
    assertThat(btl(library).run().succeeded().out())
        .contains("btl is self,tcp\n", "MCA parameter btl = self,tcp (from " + file + ")\n")
        .containsPattern("Transport: chosen by Open MPI .* from btl = self,tcp");
  }

  @Test
  void jmpicheckForeseesWhatTheFileChooses() throws IOException {
    Path file = userFile("btl = self,tcp\n");
    assertThat(Command.of(Project.bin("jmpicheck")).env("HOME", home).run().succeeded().out())
        .contains("would use native: chosen by Open MPI", "btl = self,tcp (from " + file + ")");
  }

  @Test
  void theProviderFlagBeatsTheFile() throws IOException {
    userFile("btl = self\n");
    assertThat(btl(MpiLibrary.OPEN_MPI_4, "--provider", "tcp").run().succeeded().out())
        .contains("btl is ^ofi,openib,", "), replaced by ^ofi,openib,");
  }

  @Test
  void theAgentsDefaultsGiveWayToo() throws IOException {
    userFile("btl_vader_backing_directory = " + home + "\n");
    Path program = MpiLibrary.OPEN_MPI_4.compile("parameter");
    assertThat(
            Command.jmpirun("-n", 2, program, "btl_vader_backing_directory")
                .env("HOME", home)
                .run()
                .succeeded()
                .out())
        .contains("btl_vader_backing_directory is " + home + "\n");
  }

  @Test
  void aTuningFileGivesWay() throws IOException {
    userFile("btl_vader_eager_limit = 8192\n");
    Path tuning =
        Files.writeString(
            home.resolve("t.dat"),
            "format = 1\norigin = derived\n[openmpi]\nbtl_vader_eager_limit = 16384\n");
    assertThat(
            btl(MpiLibrary.OPEN_MPI_4, "--tuning-bin", tuning.toString()).run().succeeded().out())
        .contains("gives way to your OMPI_MCA_btl_vader_eager_limit")
        .doesNotContain("Ranks get OMPI_MCA_btl_vader_eager_limit");
  }

  private Command btl(MpiLibrary library, String... options) {
    return Command.jmpirun(
            "-n", 1, "--debug", 10, List.of(options), library.compile("parameter"), "btl")
        .env("HOME", home);
  }

  private Path userFile(String text) throws IOException {
    return Files.writeString(
        Files.createDirectory(home.resolve(".openmpi")).resolve("mca-params.conf"), text);
  }
}
