package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import org.jmpirun.base.HostMessages;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.StartFailure;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.bootstrap.ssh.JschLogins.BeyondJsch;
import org.jmpirun.launcher.hosts.Host;

/** SSH inside the head's JVM. A host that JSch can't serve is handed to the ssh program. */
public final class JschShell implements RemoteShell {
  private final JschLogins logins;
  private final Optional<OpenSshShell> program;
  private final Duration reachTimeout;
  private final Map<String, String> whyHandedOver = new ConcurrentSkipListMap<>();

  public JschShell(
      SshConfigs configs,
      Optional<OpenSshShell> program,
      Duration reachTimeout,
      Map<String, String> environment) {
    this.program = program;
    this.reachTimeout = reachTimeout;
    logins = new JschLogins(configs, reachTimeout, environment);
  }

  @Override
  public Session open(Host host, StderrTail stderr) throws IOException {
    try {
      return new JschSession(logins.logIn(SshTarget.of(host)), stderr, reachTimeout);
    } catch (BeyondJsch e) {
      String why = String.valueOf(e.getMessage());
      whyHandedOver.put(host.name(), why);
      return program.orElseThrow(() -> withoutProgram(why)).open(host, stderr);
    }
  }

  private static StartFailure withoutProgram(String why) {
    return why.equals(BeyondJsch.REFUSED_KEYS)
        ? SshFault.REFUSED_LOGIN.failure()
        : new StartFailure(why + ": this needs the ssh program. Install OpenSSH's client");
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
