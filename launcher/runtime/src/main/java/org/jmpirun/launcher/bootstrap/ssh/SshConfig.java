package org.jmpirun.launcher.bootstrap.ssh;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The SSH settings for one host, by lower-case keyword, as {@code ssh -G} prints them. */
record SshConfig(Map<String, List<String>> values) {
  /** Keywords that only the ssh program honours, unless they are off. */
  static final List<String> BEYOND_JSCH =
      List.of(
          "BindAddress",
          "BindInterface",
          "CertificateFile",
          "ControlPath",
          "ForwardAgent",
          "GSSAPIDelegateCredentials",
          "GSSAPIKeyExchange",
          "HostbasedAuthentication",
          "KnownHostsCommand",
          "NoHostAuthenticationForLocalhost",
          "PKCS11Provider",
          "ProxyCommand",
          "RevokedHostKeys",
          "SetEnv",
          "VerifyHostKeyDNS");

  private static final Set<String> OFF = Set.of("", "no", "false", "off", "none");

  /** The first value, or the empty string. */
  String value(String keyword) {
    return all(keyword).stream().findFirst().orElse("");
  }

  List<String> all(String keyword) {
    return values.getOrDefault(keyword.toLowerCase(Locale.ROOT), List.of());
  }

  boolean isOn(String keyword) {
    return !OFF.contains(value(keyword).toLowerCase(Locale.ROOT));
  }

  SshConfig with(String keyword, String value) {
    Map<String, List<String>> changed = new HashMap<>(values);
    changed.put(keyword.toLowerCase(Locale.ROOT), List.of(value));
    return new SshConfig(changed);
  }

  String hostName() {
    return value("HostName");
  }

  int port() {
    return Integer.parseInt(value("Port"));
  }

  boolean acceptsNewKeys() {
    return !isOn("StrictHostKeyChecking") || value("StrictHostKeyChecking").equals("accept-new");
  }

  /** The files that a keyword names. Several share a line, with no quotes round their blanks. */
  List<Path> files(String keyword) {
    return all(keyword).stream()
        .filter(line -> !line.equals("none"))
        .flatMap(line -> Arrays.stream(line.split(" (?=[/~])", -1)))
        .map(
            file ->
                file.startsWith("~/") ? System.getProperty("user.home") + file.substring(1) : file)
        .map(Path::of)
        .toList();
  }

  /** The first setting that JSch would not honour. */
  Optional<String> beyondJsch() {
    Stream<String> withTokens =
        Stream.of("IdentityFile", "IdentityAgent", "UserKnownHostsFile", "ProxyJump")
            .filter(keyword -> all(keyword).stream().anyMatch(v -> v.matches(".*[%$].*")));
    if (value("PubkeyAuthentication").equals("false")) {
      return Optional.of("PubkeyAuthentication no");
    }
    String methods = value("PreferredAuthentications");
    if (!methods.isEmpty() && !methods.startsWith("publickey")) {
      return Optional.of("PreferredAuthentications");
    }
    // ssh-rsa is kept for servers that know only SHA-1 signatures, which JSch does not offer.
    for (String keyword : List.of("PubkeyAcceptedAlgorithms", "HostKeyAlgorithms")) {
      if (List.of(value(keyword).split(",", -1)).contains("ssh-rsa")) {
        return Optional.of(keyword);
      }
    }
    if (isOn("ProxyJump")
        && Stream.of(value("ProxyJump").split(",", -1))
            .anyMatch(hop -> SshTarget.ofJump(hop).isEmpty())) {
      return Optional.of("ProxyJump");
    }
    return Stream.concat(BEYOND_JSCH.stream().filter(this::isOn), withTokens).findFirst();
  }
}
