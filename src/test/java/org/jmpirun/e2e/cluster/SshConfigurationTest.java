package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The user's SSH configuration, keys and known hosts mean what they mean to ssh. */
class SshConfigurationTest {
  private static final String BY_JSCH_ALONE = "bootstrap: ssh (JSch)\n";

  private final Cluster cluster = Cluster.shared();
  private final Path folder = cluster.newFolder();
  private final Path hostKey = cluster.folder().resolve("host_key");

  @AfterEach
  void nothingIsLeft() {
    cluster.assertNothingLeft();
  }

  @Test
  void includeMatchAndNegationApplyToTheirOwnHostsOnly() throws IOException {
    write("more", "Host alias\n HostName c\n User bob\n");
    String config =
        "Include FOLDER/more\nHost !a\n Port 2299\nMatch host a\n User alice\n ProxyJump none\n";

    Result result = run(config, "-H", "a,b,alias", "sh", "-c", "echo $(id -un)@$(hostname)");

    assertThat(result.succeeded().lines()).contains("alice@a", "root@b", "bob@c");
    assertThat(result.out()).contains(BY_JSCH_ALONE);
  }

  @Test
  void jumpHostsAreChained() throws IOException {
    String config = "Host c head-again\n ProxyJump alice@a,b:22\nHost head-again\n HostName head\n";

    Result result = run(config, "-H", "c,head-again", "printenv", "SSH_CLIENT");

    assertThat(result.succeeded().lines())
        .filteredOn(line -> line.startsWith(cluster.node("b").address() + " "))
        .hasSize(2);
    assertThat(result.out()).contains(BY_JSCH_ALONE);
  }

  @Test
  void aProxyCommandIsLeftToTheSshProgram() throws IOException {
    Result result = run("Host b\n ProxyCommand ssh -W %h:%p a\n", "-H", "b,c", "hostname");

    assertThat(result.succeeded().lines()).contains("b", "c");
    assertThat(result.out()).contains("the ssh program for b: ProxyCommand");
  }

  @Test
  void hostBasedAuthenticationIsLeftToTheSshProgram() throws IOException {
    Path etc = Files.createDirectory(folder.resolve("etc"));
    Files.copy(hostKey, etc.resolve("ssh_host_ed25519_key"));
    Files.writeString(etc.resolve("ssh_host_ed25519_key.pub"), publicKey(hostKey));
    Files.writeString(etc.resolve("ssh_known_hosts"), "* " + publicKey(hostKey));
    Files.writeString(etc.resolve("shosts.equiv"), "head\n");
    Files.writeString(
        etc.resolve("ssh_config"),
        "EnableSSHKeysign yes\nHostbasedAuthentication yes\nPort 2222\n");
    try (var _ = cluster.head().replace("/etc/ssh", etc);
        var _ = cluster.node("a").replace("/etc/ssh", etc);
        var _ =
            secondSshd(
                "-oHostbasedAuthentication=yes",
                "-oPubkeyAuthentication=no",
                "-oHostbasedUsesNameFromPacketOnly=yes")) {
      Result result = cluster.jmpirunAs("alice", "--debug", 10, "-H", "a", "hostname").run();

      assertThat(result.succeeded().lines()).contains("a");
      assertThat(result.out()).contains("the ssh program for a: HostbasedAuthentication");
    }
  }

  @Test
  void aKeyWithAPassphraseComesFromTheAgent() throws IOException {
    Path key = newKey("rsa");
    Path socket = folder.resolve("agent");
    String config = "Port 2222\nIdentitiesOnly yes\nIdentityFile " + key + "\n";
    try (Running agent = cluster.head().command("ssh-agent", "-D", "-a", socket).start();
        var _ = secondSshd("-oAuthorizedKeysFile=" + key + ".pub")) {
      agent.until("the agent's socket", () -> agent.out().contains("SSH_AUTH_SOCK"));
      Command.of("ssh-add", key).env("SSH_AUTH_SOCK", socket).run().succeeded();
      Command.of("ssh-keygen", "-p", "-P", "", "-N", "passphrase", "-f", key).run().succeeded();

      run(config, "-H", "a", "true").refused(125, "a: SSH authentication failed", "ssh-add");
      Result result = command(config, "-H", "a", "true").env("SSH_AUTH_SOCK", socket).run();

      assertThat(result.succeeded().out()).contains(BY_JSCH_ALONE);
    }
  }

  /** sshd logs "[preauth]" for a connection that ends without a login, and holds it against us. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCertificateGoesStraightToTheSshProgram(boolean inAgent) throws IOException {
    Path authority = newKey("ecdsa");
    Path key = newKey("ed25519");
    Command.of("ssh-keygen", "-s", authority, "-I", "test", "-n", "root", key).run().succeeded();
    Path socket = folder.resolve("agent");
    try (Running agent = cluster.head().command("ssh-agent", "-D", "-a", socket).start();
        Running sshd =
            secondSshd("-oAuthorizedKeysFile=none", "-oTrustedUserCAKeys=" + authority + ".pub")) {
      agent.until("the agent's socket", () -> agent.out().contains("SSH_AUTH_SOCK"));
      if (inAgent) {
        Command.of("ssh-add", key).env("SSH_AUTH_SOCK", socket).run().succeeded();
      }
      String config = "Port 2222\n" + (inAgent ? "" : "IdentityFile " + key + "\n");

      Result result = command(config, "-H", "a", "true").env("SSH_AUTH_SOCK", socket).run();

      assertThat(result.succeeded().out()).containsPattern("the ssh program for a: .*-cert");
      assertThat(sshd.err()).containsOnlyOnce("Accepted publickey").doesNotContain("[preauth]");
    }
  }

  @Test
  @WholeRunOnly
  void aRefusedLoginIsNotTriedAgainAndAKerberosTicketMeansTheSshProgram() throws IOException {
    try (Running sshd = secondSshd("-oAuthorizedKeysFile=none", "-oLogLevel=VERBOSE")) {
      String config = "GSSAPIAuthentication yes\nHost a\n Port 2222\n";

      run(config, "-H", "a", "true").refused(125, "a: SSH authentication failed", "openssh");
      Result result = command(config, "-H", "b", "true").env("KRB5CCNAME", "MEMORY:").run();

      assertThat(sshd.err()).containsOnlyOnce("Connection from");
      assertThat(result.succeeded().out()).contains("the ssh program for b: Kerberos");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ssh", "openssh"})
  void aChangedOrRevokedKeyStopsTheLaunchWhateverTheSetting(String bootstrap) throws IOException {
    write("known", "a " + publicKey(newKey("ed25519")) + "@revoked b* " + publicKey(hostKey));
    String config =
        "UserKnownHostsFile FOLDER/known\nHost c\n StrictHostKeyChecking ask\n"
            + "Host *\n StrictHostKeyChecking no\n";

    run(config, "--bootstrap", bootstrap, "-H", "a,b,c", "true")
        .refused(
            125,
            "a: its SSH host key has changed",
            "b: its SSH host key is revoked",
            "c: its SSH host key is unknown");
  }

  @Test
  void aNewKeyIsRecordedSoThatSshReadsIt() throws IOException {
    String config =
        "UserKnownHostsFile FOLDER/known\nStrictHostKeyChecking accept-new\nHashKnownHosts yes\n";

    assertThat(run(config, "-H", "a", "true").succeeded().out()).contains(BY_JSCH_ALONE);

    Result found = Command.of("ssh-keygen", "-F", "a", "-f", folder.resolve("known")).run();
    assertThat(found.succeeded().out()).contains("|1|");
  }

  @Test
  void theHeadNeedsNoSshProgram() throws IOException {
    try (var _ = cluster.head().replace("/usr/bin/ssh", write("not-a-program", ""))) {
      Result result = run("Host x\n HostName b\n User bob\n", "-H", "x", "id", "-un");
      assertThat(result.succeeded().lines()).contains("bob");
    }
  }

  @Test
  void aHostFilesPortReachesBothClients() throws IOException {
    Path hosts = write("hosts", "a slots=1 port=2222\n");
    try (var _ = secondSshd()) {
      for (String client : List.of("ssh", "openssh")) {
        Result result =
            run(
                "HostKeyAlias a\n",
                "--bootstrap",
                client,
                "--hostfile",
                hosts,
                "printenv",
                "SSH_CONNECTION");
        assertThat(result.succeeded().lines()).anyMatch(line -> line.endsWith(" 2222"));
      }
    }
  }

  /** Listens on port 2222 of host a. */
  private Running secondSshd(String... options) {
    Path config = cluster.folder().resolve("sshd_config");
    Running sshd =
        cluster
            .node("a")
            .command("/usr/sbin/sshd", "-Dep2222", "-oPidFile=none", "-f", config, List.of(options))
            .start();
    sshd.until("sshd to listen", () -> sshd.err().contains("listening"));
    return sshd;
  }

  private Path newKey(String type) {
    Path key = folder.resolve(type);
    Command.of("ssh-keygen", "-q", "-t", type, "-N", "", "-f", key).run().succeeded();
    return key;
  }

  private static String publicKey(Path key) throws IOException {
    return Files.readString(Path.of(key + ".pub"));
  }

  private Result run(String config, Object... arguments) throws IOException {
    return command(config, arguments).run();
  }

  private Command command(String config, Object... arguments) throws IOException {
    Path file = write("config", config.replace("FOLDER", folder.toString()));
    return cluster.jmpirun("--debug", 10, "--ssh-config", file, List.of(arguments));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
