package org.jmpirun.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.launcher.aot.HostHints;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which ahead-of-time cache the start script gives a launch. */
class CacheChoiceTest {
  private static final String HINTS = HostHints.script();
  private static final String LAUNCH =
      """
      jmpirun_home=$0; . "$0/libexec/launch.sh"
      jmpirun_prepare() { aot_folder=$PWD; }
      jmpirun_exec() { echo "${jmpirun_cache:-launcher}"; }
      jmpirun_launch Main "$@"
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeHints() throws IOException {
    Files.writeString(folder.resolve("host-hints.sh"), HINTS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -H=a,b app                                | cluster
          -n 2 -l -machine hosts app                | cluster
          -mca btl self -genv A b -J-ea -f hosts a  | cluster
          -genv=A b -x C=d --hosts a,b app          | cluster
          -genv I_MPI_HYDRA_HOST_FILE hosts app     | cluster
          -mca orte_default_hostfile hosts app      | cluster
          --default-hostfile hosts app              | cluster
          -n 2 app -f input                         | launcher
          -l app -f input                           | launcher
          -genv A=b app -H                          | launcher
          --allow-run-as-root -n=2 -J-ea app -hosts | launcher
          --host-timeout 5 --wdir -f app            | launcher
          """)
  void onlyOptionsBeforeTheProgramCount(String line, String cache) {
    assertThat(cacheOf(launch(line))).isEqualTo(cache);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SLURM_JOB_NODELIST",
        "PBS_NODEFILE",
        "PE_HOSTFILE",
        "LSB_MCPU_HOSTS",
        "I_MPI_HYDRA_HOST_FILE"
      })
  void aVariableMayNameHosts(String variable) {
    assertThat(cacheOf(launch("app").env(variable, "1"))).isEqualTo("cluster");
  }

  @Test
  void aConfigurationFileMayNameHosts() throws IOException {
    Path file = Files.createDirectory(folder.resolve("jmpirun")).resolve("jmpirun.conf");
    Files.writeString(file, "# hosts = a,b\nhost-timeout = 5\n");
    assertThat(cacheOf(launch("app"))).isEqualTo("launcher");
    Files.writeString(file, "label = true\r\n\tHosts=a,b");
    assertThat(cacheOf(launch("app"))).isEqualTo("cluster");
  }

  private Command launch(String line) {
    return Command.of("bash", "-c", LAUNCH, Project.HOME, List.of(line.split(" ")))
        .env("XDG_CONFIG_HOME", folder)
        .in(folder);
  }

  private static String cacheOf(Command launch) {
    return launch.run().succeeded().out().strip();
  }
}
