package org.jmpirun.launcher.bootstrap.ssh;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jmpirun.base.RawText;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.AgentCommand.StartError;
import org.jmpirun.launcher.bootstrap.Background;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.RemoteShell.Session;
import org.jmpirun.launcher.bootstrap.StartFailure;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.transport.Channel;

/** The head's end of one agent that runs under a remote shell. */
final class ShellAgent {
  /** How long an agent has to end by itself once its input has ended. */
  static final Duration GRACE = Duration.ofSeconds(2);

  private final Host host;
  private final ThreadOwner owner;
  private final StderrTail stderr;
  private final CompletableFuture<Session> session = new CompletableFuture<>();
  private final AtomicBoolean inputClosed = new AtomicBoolean();
  private volatile boolean agentStarted;
  private volatile boolean linked;

  ShellAgent(Host host, ThreadOwner owner) {
    this.host = host;
    this.owner = owner;
    stderr = new StderrTail(owner, this::onStderrLine);
  }

  Channel start(RemoteShell shell, String script) throws IOException {
    Session opened = shell.open(host, stderr);
    session.complete(opened);
    InputStream in = new BufferedInputStream(opened.stdout());
    try {
      opened.stdin().write(RawText.encode(script));
      opened.stdin().flush();
    } catch (IOException endedAlready) {
      // What it printed says why.
    }
    if (!skipToGreeting(in)) {
      throw new StartFailure(whyItEnded(opened.awaitExit(GRACE)));
    }
    linked = true;
    return new Channel(in, opened.stdin(), this::closeInput);
  }

  String quotedTail() {
    return stderr.quotedTail();
  }

  /** Ends the agent's input, which ends the agent. */
  void closeInput() {
    if (!linked) {
      kill();
    } else if (!inputClosed.getAndSet(true)) {
      owner.startThread("close input", () -> Background.discard(session.join().stdin()));
      Background.after(GRACE, owner, this::kill);
    }
  }

  void awaitExit(Duration limit) {
    if (session.isDone()) {
      session.join().awaitExit(limit);
    }
  }

  /** Takes effect now, or as soon as the shell is open. */
  void kill() {
    var _ = session.thenAccept(Session::kill);
  }

  private boolean skipToGreeting(InputStream in) throws IOException {
    byte[] greeting = AgentCommand.greetingLine();
    int matched = 0;
    for (int b = in.read(); b >= 0; b = in.read()) {
      if (b == greeting[matched]) {
        matched++;
      } else {
        matched = b == greeting[0] ? 1 : 0;
        stderr.write(b);
      }
      if (matched == greeting.length) {
        return true;
      }
    }
    return false;
  }

  /** Past the greeting, stderr is the agent's own, and tells of such things as a crash. */
  private void onStderrLine(String line) {
    if (agentStarted && linked && !inputClosed.get()) {
      System.err.println("jmpirun: " + host.name() + ": " + line);
    }
    agentStarted |= line.endsWith(AgentCommand.GREETING);
  }

  private String whyItEnded(OptionalInt exitCode) {
    Optional<String> error =
        stderr.lines().stream()
            .flatMap(line -> StartError.in(line).stream())
            .map(StartError::reason)
            .findFirst();
    String code = exitCode.isPresent() ? " with code " + exitCode.getAsInt() : "";
    return error
        .or(() -> SshFault.inOutput(exitCode, stderr.lines()).map(SshFault::reason))
        .orElse(
            "the remote shell ended%s before an agent started%s. Check that it can run a command"
                .formatted(code, stderr.quotedTail()));
  }
}
