package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jmpirun.base.HostMessages;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.StartFailure;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.hosts.Host;

/** SSH inside the head's JVM, but for the hosts that {@link SshClientChoice} gives to ssh. */
public final class JschShell implements RemoteShell {
  private static final int MOST_JUMPS = 8;

  private final SshConfigs configs;
  private final SshClientChoice choice;
  private final JschLogins logins;
  private final Optional<OpenSshShell> program;
  private final Duration reachTimeout;
  private final Map<String, String> whyHandedOver = new ConcurrentSkipListMap<>();

  public JschShell(
      SshConfigs configs,
      Optional<OpenSshShell> program,
      Duration reachTimeout,
      Map<String, String> environment) {
    this.configs = configs;
    this.program = program;
    this.reachTimeout = reachTimeout;
    KnownHosts knownHosts = new KnownHosts();
    Map<SshIdentities, SshKeys> loaded = new ConcurrentHashMap<>();
    Function<SshConfig, SshKeys> keys =
        config ->
            loaded.computeIfAbsent(SshIdentities.of(config, environment), SshIdentities::load);
    choice = new SshClientChoice(knownHosts, keys, environment);
    logins = new JschLogins(knownHosts, keys, reachTimeout);
  }

  @Override
  public Duration retryTime(Host host) throws IOException {
    return new ConnectionAttempts(configs.of(SshTarget.of(host)), reachTimeout).extraTime();
  }

  @Override
  public Session open(Host host, StderrTail stderr) throws IOException {
    List<SshConfig> hops = hops(SshTarget.of(host), Optional.empty(), 0);
    Optional<String> why =
        choice.needsProgram(hops).or(() -> program.flatMap(_ -> choice.prefersProgram(hops)));
    if (why.isEmpty()) {
      return new JschSession(logins.logIn(hops), stderr, reachTimeout);
    }
    whyHandedOver.put(host.name(), why.get());
    String cure = ": this needs the ssh program. Install OpenSSH's client";
    return program.orElseThrow(() -> new StartFailure(why.get() + cure)).open(host, stderr);
  }

  /** The configurations of the jump hosts in order, then the target's own. */
  private List<SshConfig> hops(SshTarget target, Optional<String> earlierJumps, int depth)
      throws IOException {
    SshConfig config = configs.of(target);
    if (config.beyondJsch().isPresent() || (earlierJumps.isEmpty() && !config.isOn("ProxyJump"))) {
      return List.of(config);
    }
    if (depth == MOST_JUMPS) {
      throw new StartFailure("its ProxyJump leads in a circle. Correct the SSH configuration");
    }
    String jumps = earlierJumps.orElse(config.value("ProxyJump"));
    int comma = jumps.lastIndexOf(',');
    SshTarget last = SshTarget.ofJump(jumps.substring(comma + 1)).orElseThrow();
    Optional<String> before = comma < 0 ? Optional.empty() : Optional.of(jumps.substring(0, comma));
    List<SshConfig> hops = new ArrayList<>(hops(last, before, depth + 1));
    hops.add(config);
    return hops;
  }

  @Override
  public String describe() {
    HostMessages handedOver = new HostMessages();
    whyHandedOver.forEach(handedOver::add);
    return handedOver.lines().stream()
        .map(line -> "; the ssh program for " + line)
        .collect(Collectors.joining("", "ssh (JSch)", ""));
  }

  @Override
  public void close() {
    logins.close();
  }
}
