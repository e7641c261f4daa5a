package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.hosts.Host;

/** A scheduler's remote shell, such as qrsh. Its tasks run as the job's user, whoever is named. */
public record SchedulerShell(
    String scheduler, List<String> program, Map<String, String> environment)
    implements RemoteShell {
  @Override
  public Session open(Host host, StderrTail stderr) throws IOException {
    return new ProgramShell(program, environment).open(Host.named(host.name()), stderr);
  }

  @Override
  public String describe() {
    return scheduler + " (" + String.join(" ", program) + ")";
  }
}
