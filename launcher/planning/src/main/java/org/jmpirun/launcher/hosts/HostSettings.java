package org.jmpirun.launcher.hosts;

import java.util.Optional;

/**
 * What a line of a host file says of its host, besides the slots and the user.
 *
 * @param binding Hydra's {@code binding=}, which is this host's own {@code --bind-to}
 * @param sshPort Open MPI's {@code port=}
 * @param interfaceHost MPICH's {@code ifhn=}: the host's name or address on the ranks' network
 */
public record HostSettings(
    Optional<String> binding, Optional<String> sshPort, Optional<String> interfaceHost) {
  public static final HostSettings NONE =
      new HostSettings(Optional.empty(), Optional.empty(), Optional.empty());

  /** These, and the others' where these say nothing. */
  public HostSettings or(HostSettings others) {
    return new HostSettings(
        binding.or(others::binding),
        sshPort.or(others::sshPort),
        interfaceHost.or(others::interfaceHost));
  }

  /** Those of two lines for one host, which must agree. */
  HostSettings and(HostSettings again, String host) {
    requireOne(binding, again.binding, host, "bindings");
    requireOne(sshPort, again.sshPort, host, "ports");
    requireOne(interfaceHost, again.interfaceHost, host, "values of ifhn");
    return or(again);
  }

  private static void requireOne(Optional<String> a, Optional<String> b, String host, String what) {
    if (a.isPresent() && b.isPresent() && !a.equals(b)) {
      throw new HostListException(host + " is listed with two " + what + "; keep one");
    }
  }
}
