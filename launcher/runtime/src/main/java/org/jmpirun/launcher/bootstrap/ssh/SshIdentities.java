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

  /** Neither a certificate nor a hardware key. */
  private static final String PLAIN_KEY = "ssh-rsa|ssh-ed25519|ecdsa-sha2-nistp\\d+";

  static SshIdentities of(SshConfig config, Map<String, String> environment) {
    String agent = config.value("IdentityAgent");
    Optional<Path> socket =
        agent.isEmpty() || agent.equals(AGENT_VARIABLE)
            ? Optional.ofNullable(environment.get(AGENT_VARIABLE)).map(Path::of)
            : config.files("IdentityAgent").stream().findFirst();
    return new SshIdentities(config.files("IdentityFile"), socket, config.isOn("IdentitiesOnly"));
  }

  /** The agent's keys, then the files that need no passphrase. */
  SshKeys load() {
    List<String> beyondJsch = new ArrayList<>();
    List<Identity> inFiles = inFiles(beyondJsch);
    List<Identity> offered = new ArrayList<>(inAgent());
    for (Identity key : offered) {
      if (!key.getAlgName().matches(PLAIN_KEY)) {
        beyondJsch.add(key.getAlgName() + " in the agent");
      }
    }
    offered.removeIf(key -> onlyFiles && inFiles.stream().noneMatch(f -> isSameKey(f, key)));
    inFiles.stream().filter(key -> !key.isEncrypted()).forEach(offered::add);
    return new SshKeys(offered, beyondJsch.stream().findFirst());
  }

  private List<Identity> inFiles(List<String> beyondJsch) {
    JSch reader = new JSch();
    for (Path file : files) {
      Path certificate = Path.of(file + "-cert.pub");
      if (Files.exists(certificate)) {
        beyondJsch.add("the certificate " + certificate);
      }
      try {
        if (Files.isReadable(file)) {
          reader.addIdentity(file.toString());
        }
      } catch (JSchException unknownKind) {
        beyondJsch.add("the key " + file);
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

  // Written out, since a JVM takes 24 ms to link its first generated pair.
  @Override
  public boolean equals(Object other) {
    return other instanceof SshIdentities that
        && files.equals(that.files)
        && agentSocket.equals(that.agentSocket)
        && onlyFiles == that.onlyFiles;
  }

  @Override
  public int hashCode() {
    return files.hashCode();
  }

  private static boolean isSameKey(Identity a, Identity b) {
    return Arrays.equals(a.getPublicKeyBlob(), b.getPublicKeyBlob());
  }
}
