package org.jmpirun.launcher.bootstrap.ssh;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.launcher.bootstrap.StartFailure;

/** The usual reasons why SSH fails, in one wording for JSch and the ssh program. */
enum SshFault {
  REVOKED_KEY(
      "REVOKED HOST KEY", "its SSH host key is revoked in known_hosts. Tell your administrator"),
  CHANGED_KEY(
      "IDENTIFICATION HAS CHANGED",
      "its SSH host key has changed from the one in known_hosts. If you expected that, remove the"
          + " old one with ssh-keygen -R"),
  UNKNOWN_KEY(
      "Host key verification failed",
      "its SSH host key is unknown. Log in once with ssh to add it to known_hosts, or set"
          + " StrictHostKeyChecking accept-new"),
  REFUSED_LOGIN(
      "Permission denied",
      "SSH authentication failed: permission denied. Add your public key to authorized_keys there,"
          + " and load a key that has a passphrase with ssh-add"),
  UNKNOWN_NAME("Could not resolve hostname", "the host name is unknown. Check its spelling"),
  REFUSED_CONNECTION(
      "Connection refused", "SSH connection refused. Check that sshd runs there, and its port"),
  NO_ROUTE("No route to host", "unreachable: no route to host. Check that it is up"),
  NO_NETWORK(
      "Network is unreachable", "unreachable: this host has no route to it. Check the address"),
  TIMED_OUT(
      "timed out",
      "unreachable: the SSH connection timed out. Check that it is up, or raise --connect-timeout");

  private static final OptionalInt SSHS_OWN_FAILURE = OptionalInt.of(255);

  private final String phrase;
  private final String reason;

  SshFault(String phrase, String reason) {
    this.phrase = phrase;
    this.reason = reason;
  }

  static Optional<SshFault> inOutput(OptionalInt exitCode, List<String> lines) {
    return exitCode.equals(SSHS_OWN_FAILURE) ? in(String.join("\n", lines)) : Optional.empty();
  }

  /** The ssh program and Java's sockets both use the C library's phrases. */
  static Optional<SshFault> in(String message) {
    return Arrays.stream(values()).filter(fault -> message.contains(fault.phrase)).findFirst();
  }

  String reason() {
    return reason;
  }

  StartFailure failure() {
    return new StartFailure(reason);
  }
}
