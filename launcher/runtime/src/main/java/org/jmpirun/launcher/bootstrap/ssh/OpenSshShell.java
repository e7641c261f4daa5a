package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.hosts.Host;

/** The ssh program, told to ask no questions and to pass bytes unchanged. */
public final class OpenSshShell implements RemoteShell {
  private final List<String> ssh;
  private final SshConfigs configs;
  private final Duration reachTimeout;
  private final Map<String, String> environment;

  /** Takes the program and the user's arguments, which beat ours because they come first. */
  public OpenSshShell(List<String> ssh, Duration reachTimeout, Map<String, String> environment) {
    this.ssh = ssh;
    this.reachTimeout = reachTimeout;
    this.environment = environment;
    configs = new OpenSshConfigs(ssh, environment);
  }

  public SshConfigs configs() {
    return configs;
  }

  @Override
  public Duration retryTime(Host host) throws IOException {
    return new ConnectionAttempts(configs.of(SshTarget.of(host)), reachTimeout).extraTime();
  }

  @Override
  public Session open(Host host, StderrTail stderr) throws IOException {
    SshConfig config = configs.of(SshTarget.of(host));
    new ConnectionAttempts(config, reachTimeout).awaitName();
    List<String> words = new ArrayList<>(ssh);
    if (config.acceptsNewKeys()) {
      // Under "no", ssh would go on past a changed key.
      words.add(1, "-oStrictHostKeyChecking=accept-new");
    }
    words.addAll(
        List.of(
            "-T",
            "-x",
            "-oBatchMode=yes",
            "-oClearAllForwardings=yes",
            "-oRemoteCommand=none",
            "-oLogLevel=ERROR",
            // The link has its own heartbeat, and ssh's would end a job during a short outage.
            "-oServerAliveInterval=0",
            "-oConnectTimeout=" + Math.ceilDiv(reachTimeout.toMillis(), 1000)));
    return new ProgramShell(words, environment).open(host, stderr);
  }

  @Override
  public String describe() {
    return "openssh (" + String.join(" ", ssh) + ")";
  }
}
