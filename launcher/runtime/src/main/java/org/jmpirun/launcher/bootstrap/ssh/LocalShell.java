package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.bootstrap.ChildProcess;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.hosts.Host;

/** Runs every host's agent on this machine, which is a way to try out a host list. */
public record LocalShell(Map<String, String> environment) implements RemoteShell {
  @Override
  public Session open(Host host, StderrTail stderr) throws IOException {
    return ChildProcess.piped(List.of(COMMAND), environment, stderr);
  }

  @Override
  public String describe() {
    return "local: every host's ranks run on this machine";
  }
}
