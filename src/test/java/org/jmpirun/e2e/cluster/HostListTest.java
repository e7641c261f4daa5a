package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Host lists, as far as they need no other host. */
class HostListTest {
  @TempDir Path folder;

  @Test
  void listsAHostFileAsPeopleSaveIt() throws IOException {
    Path file = write("\uFEFF# rack\r\nn[01-02]:4\r\n\r\n\talice@x  SLOTS=2\r\ny");
    assertThat(Command.jmpirun("--list-hosts", "-f", file).run().succeeded().lines())
        .containsExactly("n01 4", "n02 4", "x 2", "y -");
  }

  @Test
  void listsAnLsfAllocationWithoutLsbHosts() {
    Command command = Command.jmpirun("--list-hosts").env("LSB_MCPU_HOSTS", "a 42 b 42");
    assertThat(command.run().succeeded().lines()).containsExactly("a 42", "b 42");
  }

  @Test
  void anExtraWordGetsOneLine() throws IOException {
    Path file = write("192.0.2.1 worker1\n");
    Result result = Command.jmpirun("--list-hosts", "-f", file).run();
    result.refused(2, file + ", line 1", "\"worker1\"", "host slots=4");
    assertThat(result.err()).hasLineCount(1);
  }

  @Test
  void aJobOnThisHostLoadsNoSshOrTlsAndAsksNoNameServer() throws IOException {
    Path log = folder.resolve("classes");
    List<Object> java =
        List.of(
            Project.JAVA,
            "-Xlog:class+load:file=" + log,
            "--enable-native-access=ALL-UNNAMED",
            "-Djmpirun.home=" + Project.HOME,
            List.of("-cp", Project.HOME.resolve("lib/jmpirun-launcher.jar")),
            "org.jmpirun.launcher.run.JmpirunCommand");

    Result result = Command.of(java, "-f", write("localhost\nlocalhost\r\n"), "echo", "x").run();

    assertThat(result.succeeded().lines()).containsExactly("x", "x");
    assertThat(Files.readAllLines(log))
        .anyMatch(line -> line.contains("bootstrap.entry.Bootstraps"))
        .noneMatch(line -> line.matches(".*(jcraft|javax.net.ssl|NameServiceAddresses).*"));
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("hosts"), text);
  }
}
