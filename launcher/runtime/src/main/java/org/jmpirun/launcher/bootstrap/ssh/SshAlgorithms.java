package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses, among the algorithms that the user allows, those that are quickest in a fresh JVM. */
final class SshAlgorithms {
  private static final List<String> KEY_EXCHANGES =
      List.of(
          "curve25519-sha256",
          "curve25519-sha256@libssh.org",
          "ecdh-sha2-nistp256",
          "ecdh-sha2-nistp384",
          "ecdh-sha2-nistp521",
          "mlkem768x25519-sha256",
          "diffie-hellman-group14-sha256",
          "diffie-hellman-group16-sha512",
          "diffie-hellman-group-exchange-sha256");
  private static final List<String> CIPHERS =
      List.of("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr");
  private static final List<String> MACS =
      List.of(
          "hmac-sha2-256-etm@openssh.com",
          "hmac-sha2-512-etm@openssh.com",
          "hmac-sha2-256",
          "hmac-sha2-512");
  private static final List<String> HOST_KEYS =
      List.of(
          "ssh-ed25519",
          "ecdsa-sha2-nistp256",
          "ecdsa-sha2-nistp384",
          "ecdsa-sha2-nistp521",
          "rsa-sha2-512",
          "rsa-sha2-256");

  private SshAlgorithms() {}

  /**
   * @param knownKeyTypes the host's types in known_hosts; a key of another would count as changed
   */
  static void choose(Session session, SshConfig config, List<String> knownKeyTypes) {
    List<String> hostKeys =
        HOST_KEYS.stream()
            .sorted(
                Comparator.comparing(
                    name -> !knownKeyTypes.contains(name.startsWith("rsa-") ? "ssh-rsa" : name)))
            .toList();
    session.setConfig("server_host_key", allowed(hostKeys, config.value("HostKeyAlgorithms")));
    session.setConfig("kex", allowed(KEY_EXCHANGES, config.value("KexAlgorithms")));
    for (String direction : List.of("c2s", "s2c")) {
      session.setConfig("cipher." + direction, allowed(CIPHERS, config.value("Ciphers")));
      session.setConfig("mac." + direction, allowed(MACS, config.value("MACs")));
    }
    // Java 25 has all of the above, so JSch need not try each out on every connection.
    for (String check : List.of("CheckCiphers", "CheckMacs", "CheckKexes", "CheckSignatures")) {
      session.setConfig(check, "");
    }
  }

  /** The first setting that leaves none of these algorithms. */
  static Optional<String> noneAllowed(SshConfig config) {
    return Stream.of(
            Map.entry("HostKeyAlgorithms", HOST_KEYS),
            Map.entry("KexAlgorithms", KEY_EXCHANGES),
            Map.entry("Ciphers", CIPHERS),
            Map.entry("MACs", MACS))
        .filter(ours -> allowed(ours.getValue(), config.value(ours.getKey())).isEmpty())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private static String allowed(List<String> ours, String setting) {
    List<String> users = List.of(setting.split(",", -1));
    return String.join(
        ",", ours.stream().filter(a -> setting.isEmpty() || users.contains(a)).toList());
  }
}
