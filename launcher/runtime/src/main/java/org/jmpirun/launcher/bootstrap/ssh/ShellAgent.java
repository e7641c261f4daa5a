package org.jmpirun.launcher.bootstrap.ssh;

import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.AgentCommand.StartError;
import org.jmpirun.launcher.bootstrap.Background;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.RemoteShell.Session;
import org.jmpirun.launcher.bootstrap.StartFailure;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.bootstrap.send.AgentSender;
import org.jmpirun.launcher.bootstrap.send.ShellDialogue;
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
  private final AtomicLong fileBytesSent = new AtomicLong();
  private volatile boolean agentStarted;
  private volatile boolean linked;

  ShellAgent(Host host, ThreadOwner owner) {
    this.host = host;
    this.owner = owner;
    stderr = new StderrTail(owner, this::onStderrLine);
  }

  Channel start(RemoteShell shell, String script, AgentSender sender) throws IOException {
    Session opened = shell.open(host, stderr);
    session.complete(opened);
    ShellDialogue dialogue = new ShellDialogue(opened, stderr, fileBytesSent);
    try {
      if (dialogue.ask(script).equals(AgentCommand.ABSENT)) {
        sender.start(host, dialogue);
      }
    } catch (EOFException ended) {
      throw new StartFailure(whyItEnded(opened.awaitExit(GRACE)));
    }
    linked = true;
    return new Channel(dialogue.rest(), opened.stdin(), this::closeInput);
  }

  /** Grows while the agent is being sent to the host. */
  long fileBytesSent() {
    return fileBytesSent.get();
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

  /** Past the greeting, stderr is the agent's own, and tells of such things as a crash. */
  private void onStderrLine(String line) {
    if (agentStarted && linked && !inputClosed.get()) {
      System.err.println("jmpirun: " + host.name() + ": " + line);
    }
    agentStarted |= line.endsWith(AgentCommand.GREETING);
  }

  private String whyItEnded(OptionalInt exitCode) {
    String code = exitCode.isPresent() ? " with code " + exitCode.getAsInt() : "";
    return StartError.reasonIn(stderr.lines())
        .or(() -> SshFault.inOutput(exitCode, stderr.lines()).map(SshFault::reason))
        .orElse(
            "the remote shell ended%s before an agent started%s. Check that it can run a command"
                .formatted(code, stderr.quotedTail()));
  }
}
