package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.bootstrap.ChildProcess;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.hosts.Host;

/** A remote shell of the user's choice, called as rsh is. */
public record ProgramShell(List<String> program, Map<String, String> environment)
    implements RemoteShell {
  @Override
  public Session open(Host host, StderrTail stderr) throws IOException {
    List<String> words = new ArrayList<>(program);
    words.addAll(SshTarget.of(host).options());
    words.addAll(List.of(host.name(), COMMAND));
    return ChildProcess.piped(words, environment, stderr);
  }

  @Override
  public String describe() {
    return String.join(" ", program);
  }
}
