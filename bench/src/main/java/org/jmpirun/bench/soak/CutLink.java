package org.jmpirun.bench.soak;

import java.io.IOException;
import org.jmpirun.bench.support.Processes;

/**
 * Drops all that one agent's host sends on its SSH connection, and leaves the other jobs' alone.
 *
 * @param listener the process id of the host's sshd, which outlives the login
 * @param port the head's end of the connection
 */
record CutLink(long listener, String port) {
  static CutLink of(ProcessHandle agent, ProcessHandle listener)
      throws IOException, InterruptedException {
    String port = JobProcesses.variable(agent, "SSH_CONNECTION").split(" ", -1)[1];
    CutLink cut = new CutLink(listener.pid(), port);
    cut.rule("add");
    return cut;
  }

  void mend() throws IOException, InterruptedException {
    rule("delete");
  }

  private void rule(String verb) throws IOException, InterruptedException {
    Processes.output(
        Processes.words(
            "nsenter",
            "--target",
            listener,
            "--net",
            "ip",
            "rule",
            verb,
            "dport",
            port,
            "blackhole"));
  }
}
