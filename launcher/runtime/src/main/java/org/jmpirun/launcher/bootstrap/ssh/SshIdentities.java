package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.AgentIdentityRepository;
import com.jcraft.jsch.AgentProxyException;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.SSHAgentConnector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The keys that a configuration offers to hosts.
 *
 * @param agentSocket where ssh-agent listens
 * @param onlyFiles whether the agent's other keys are held back
 */
record SshIdentities(List<Path> files, Optional<Path> agentSocket, boolean onlyFiles) {
  private static final String AGENT_VARIABLE = "SSH_AUTH_SOCK";

  static SshIdentities of(SshConfig config, Map<String, String> environment) {
    String agent = config.value("IdentityAgent");
    Optional<Path> socket =
        agent.isEmpty() || agent.equals(AGENT_VARIABLE)
            ? Optional.ofNullable(environment.get(AGENT_VARIABLE)).map(Path::of)
            : config.files("IdentityAgent").stream().findFirst();
    return new SshIdentities(config.files("IdentityFile"), socket, config.isOn("IdentitiesOnly"));
  }

  /** A client that offers the agent's keys, then the files that need no passphrase. */
  JSch load() {
    List<Identity> inFiles = inFiles();
    List<Identity> offered = new ArrayList<>(inAgent());
    offered.removeIf(key -> onlyFiles && inFiles.stream().noneMatch(f -> isSameKey(f, key)));
    inFiles.stream().filter(key -> !key.isEncrypted()).forEach(offered::add);
    JSch client = new JSch();
    for (Identity key : offered) {
      try {
        client.addIdentity(key, null);
      } catch (JSchException e) {
        throw new IllegalStateException("only a passphrase can fail, and none was given", e);
      }
    }
    return client;
  }

  private List<Identity> inFiles() {
    JSch reader = new JSch();
    for (Path file : files.stream().filter(Files::isReadable).toList()) {
      try {
        reader.addIdentity(file.toString());
      } catch (JSchException unknownKind) {
        // If the host wants this key, the login fails and passes to the ssh program.
      }
    }
    return reader.getIdentityRepository().getIdentities();
  }

  private List<Identity> inAgent() {
    try {
      return agentSocket.isEmpty()
          ? List.of()
          : new AgentIdentityRepository(new SSHAgentConnector(agentSocket.get())).getIdentities();
    } catch (AgentProxyException noAgent) {
      return List.of();
    }
  }

  private static boolean isSameKey(Identity a, Identity b) {
    return Arrays.equals(a.getPublicKeyBlob(), b.getPublicKeyBlob());
  }
}
