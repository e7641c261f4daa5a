package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Chooses between JSch and the ssh program from the configuration alone. Trying one and then the
 * other would cost a refused login, and sshd blocks an address that has a few of those.
 */
final class SshClientChoice {
  private final KnownHosts knownHosts;
  private final Function<SshConfig, SshKeys> keys;
  private final Map<String, String> environment;

  SshClientChoice(
      KnownHosts knownHosts, Function<SshConfig, SshKeys> keys, Map<String, String> environment) {
    this.knownHosts = knownHosts;
    this.keys = keys;
    this.environment = environment;
  }

  /** What JSch cannot do on the way to a host. */
  Optional<String> needsProgram(List<SshConfig> hops) {
    return first(
        hops,
        hop ->
            hop.beyondJsch()
                .or(() -> SshAlgorithms.noneAllowed(hop))
                .or(() -> when(hasAuthority(hop), "@cert-authority in known_hosts")));
  }

  /** A way to log in that only the ssh program has, and that the host may insist on. */
  Optional<String> prefersProgram(List<SshConfig> hops) {
    return first(
        hops,
        hop ->
            keys.apply(hop)
                .beyondJsch()
                .or(() -> when(hop.isOn("GSSAPIAuthentication") && hasKerberos(), "Kerberos"))
                .or(() -> when(keys.apply(hop).offered().isEmpty(), "no key for JSch")));
  }

  private boolean hasAuthority(SshConfig config) {
    return knownHosts.about(config).stream()
        .anyMatch(line -> line.marker().equals("@cert-authority"));
  }

  /** Distributions switch GSSAPIAuthentication on for everybody, so it says little by itself. */
  private boolean hasKerberos() {
    return environment.containsKey("KRB5CCNAME")
        || environment.containsKey("KRB5_CONFIG")
        || Files.exists(Path.of("/etc/krb5.conf"))
        || hasTicketFile();
  }

  private static boolean hasTicketFile() {
    try {
      Object user = Files.getAttribute(Path.of("/proc/self"), "unix:uid");
      return Files.exists(Path.of("/tmp/krb5cc_" + user));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<String> first(
      List<SshConfig> hops, Function<SshConfig, Optional<String>> reason) {
    return hops.stream().flatMap(hop -> reason.apply(hop).stream()).findFirst();
  }

  private static Optional<String> when(boolean holds, String reason) {
    return holds ? Optional.of(reason) : Optional.empty();
  }
}
