package org.jmpirun.launcher.bootstrap.ssh;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.launcher.hosts.Host;

/** A host as it is named to SSH, before the configuration applies. */
record SshTarget(String name, Optional<String> user, Optional<String> port) {
  private static final Pattern JUMP =
      Pattern.compile("(?:(\\w[\\w.@-]*)@)?(?:(\\w[\\w.-]*)|\\[([\\w:][\\w:.-]*)])(?::(\\d+))?");

  static SshTarget of(Host host) {
    return new SshTarget(host.name(), host.user(), host.settings().sshPort());
  }

  /** One hop of ProxyJump, {@code [user@]host[:port]}; empty for any other form. */
  static Optional<SshTarget> ofJump(String hop) {
    Matcher parts = JUMP.matcher(hop);
    if (!parts.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new SshTarget(
            parts.group(2) != null ? parts.group(2) : parts.group(3),
            Optional.ofNullable(parts.group(1)),
            Optional.ofNullable(parts.group(4))));
  }

  List<String> options() {
    List<String> words = new ArrayList<>();
    user.ifPresent(value -> words.addAll(List.of("-l", value)));
    port.ifPresent(value -> words.addAll(List.of("-p", value)));
    return words;
  }
}
