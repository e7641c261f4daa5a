package org.jmpirun.launcher.bootstrap.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.hosts.Host;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SshConfigsTest {
  private static final Map<String, String> ENVIRONMENT = Map.of("PATH", "/usr/bin:/bin");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Host !a\n Port 2299",
        "Host * !b\n Port 2299",
        "host=n?\n User x\nHost b c\n Port 7",
        "Host a b\n HostName a",
        "Host *\n HostName gate",
        "HostName %h.site",
        "Host n2\n Port 8\nMatch final all\n User x",
        "Match host a\n User x\n ProxyJump none",
        "Include FOLDER/more"
      })
  void aSharedAnswerIsWhatSshWouldSayForThatHost(String text) throws IOException {
    Files.writeString(folder.resolve("more"), "Host n1\n Port 8\n");
    List<String> ssh = List.of("ssh", "-F", write(text).toString());
    SshConfigs shared = new OpenSshConfigs(ssh, ENVIRONMENT);

    for (String name : List.of("a", "b", "c", "n1", "N2", "n3")) {
      SshConfig alone = new OpenSshConfigs(ssh, ENVIRONMENT).of(target(name));
      assertThat(shared.of(target(name)).with("Host", "")).isEqualTo(alone.with("Host", ""));
    }
  }

  @Test
  void hostsThatAreAlikeCostOneCall() throws IOException {
    Path calls = folder.resolve("calls");
    Path ssh = folder.resolve("ssh");
    Files.writeString(
        ssh, "echo >>" + calls + "; exec ssh -F " + write("Host x\n Port 7") + " \"$@\"");
    SshConfigs configs = new OpenSshConfigs(List.of("sh", ssh.toString()), ENVIRONMENT);

    for (int i = 0; i < 50; i++) {
      assertThat(configs.of(target("n" + i)).hostName()).isEqualTo("n" + i);
    }

    assertThat(Files.readAllLines(calls)).hasSize(1);
  }

  @Test
  void aBadKeywordIsNamed() throws IOException {
    List<String> ssh = List.of("ssh", "-F", write("Prot 22").toString());
    assertThatThrownBy(() -> new OpenSshConfigs(ssh, ENVIRONMENT).of(target("a")))
        .hasMessageContainingAll("line 1", "prot");
  }

  @Test
  void withoutTheSshProgramPlainFilesAreReadAndMatchIsNamed() throws IOException {
    SshConfigs configs =
        new JschConfigs(
            Optional.of(write("Host !a\n Port 2299\nHost a\n Port 7\n HostName %h.x")), List.of());
    assertThat(configs.of(target("b")).port()).isEqualTo(22);
    assertThat(configs.of(target("a")).port()).isEqualTo(7);
    assertThat(configs.of(target("a")).hostName()).isEqualTo("a.x");
    assertThatThrownBy(
            () -> new JschConfigs(Optional.of(write("Match host a\n User x")), List.of()))
        .hasMessageContaining("uses Match");
  }

  @Test
  void withoutTheSshProgramOptionsAmongTheArgumentsBeatTheFile() throws IOException {
    Optional<Path> file = Optional.of(write("Port 7\nHost a\n ConnectionAttempts 2"));
    SshConfig config =
        new JschConfigs(file, List.of("-o", "ConnectionAttempts=10", "-oPort=8")).of(target("a"));
    assertThat(config.value("ConnectionAttempts")).isEqualTo("10");
    assertThat(config.port()).isEqualTo(8);
    assertThatThrownBy(() -> new JschConfigs(file, List.of("-A"))).hasMessageContaining("-A needs");
  }

  @Test
  void withoutTheSshProgramABadPortIsNamed() throws IOException {
    SshConfigs configs =
        new JschConfigs(Optional.of(write("Host a\n Port ssh\nHost b\n Port 65536")), List.of());
    for (String host : List.of("a", "b")) {
      assertThatThrownBy(() -> configs.of(target(host))).hasMessageContaining("is no port number");
    }
  }

  private Path write(String text) throws IOException {
    return Files.writeString(
        folder.resolve("config"), text.replace("FOLDER", folder.toString()) + "\n");
  }

  private static SshTarget target(String name) {
    return SshTarget.of(Host.named(name));
  }
}
