package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.UserInfo;
import java.util.Optional;

/** Puts one connection's host key before {@link KnownHosts}, in the place of JSch's own rules. */
final class HostKeyCheck implements HostKeyRepository {
  private final KnownHosts knownHosts;
  private final SshConfig config;
  private Optional<SshFault> fault = Optional.empty();

  HostKeyCheck(KnownHosts knownHosts, SshConfig config) {
    this.knownHosts = knownHosts;
    this.config = config;
  }

  /** Why the key was rejected, if it was. */
  Optional<SshFault> fault() {
    return fault;
  }

  @Override
  public int check(String host, byte[] key) {
    try {
      HostKey offered = new HostKey(host, key);
      fault = knownHosts.judge(config, offered.getType(), offered.getKey());
    } catch (JSchException unknownType) {
      fault = Optional.of(SshFault.UNKNOWN_KEY);
    }
    return fault.isEmpty() ? OK : NOT_INCLUDED;
  }

  @Override
  public String getKnownHostsRepositoryID() {
    return "known_hosts";
  }

  @Override
  public HostKey[] getHostKey() {
    return new HostKey[0];
  }

  @Override
  public HostKey[] getHostKey(String host, String type) {
    return getHostKey();
  }

  // JSch changes a repository only where StrictHostKeyChecking is not "yes", which ours always is.

  @Override
  public void add(HostKey key, UserInfo user) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void remove(String host, String type) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void remove(String host, String type, byte[] key) {
    throw new UnsupportedOperationException();
  }
}
