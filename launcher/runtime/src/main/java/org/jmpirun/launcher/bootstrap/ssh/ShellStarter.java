package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Plural;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.AgentStarter;
import org.jmpirun.launcher.bootstrap.Background;
import org.jmpirun.launcher.bootstrap.PendingHosts;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.send.AgentSender;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.posix.OpenFiles;

/** Starts each agent through a remote shell, whose streams then carry the link. */
public final class ShellStarter implements AgentStarter {
  private static final int STARTS_AT_ONCE = 128;

  /** A program's three pipes, or JSch's socket and both ends of a pipe. */
  private static final int FILES_PER_HOST = 3;

  /** A start that takes longer is waiting, not working, so another may begin. */
  private static final Duration TURN = Duration.ofSeconds(1);

  /** A host that has answered may still run slow login scripts, and load Java over NFS. */
  private static final int START_LIMIT_IN_REACH_LIMITS = 5;

  private final RemoteShell shell;
  private final String script;
  private final AgentSender sender;
  private final Duration startLimit;
  private final Queue<ShellAgent> agents = new ConcurrentLinkedQueue<>();
  private volatile boolean closed;

  public ShellStarter(
      RemoteShell shell,
      AgentCommand command,
      Map<String, String> environment,
      Duration reachTimeout) {
    this.shell = shell;
    script = command.script();
    sender = new AgentSender(command, environment);
    // Duration.multipliedBy would spend 16 ms setting up BigDecimal.
    startLimit = Duration.ofMillis(reachTimeout.toMillis() * START_LIMIT_IN_REACH_LIMITS);
  }

  @Override
  public void start(PendingHosts pending) {
    int hosts = pending.awaited().size();
    OpenFiles.require(FILES_PER_HOST * hosts, Plural.of(hosts, "other host"));
    Semaphore turns = new Semaphore(STARTS_AT_ONCE);
    for (Host host : pending.awaited()) {
      turns.acquireUninterruptibly();
      if (closed) {
        return;
      }
      CompletableFuture<Boolean> turn = new CompletableFuture<>();
      var _ =
          turn.completeOnTimeout(false, TURN.toMillis(), TimeUnit.MILLISECONDS)
              .thenRun(turns::release);
      pending
          .threadOwner()
          .startThread("start " + host.name(), () -> turn.complete(start(host, pending)));
    }
  }

  private boolean start(Host host, PendingHosts pending) {
    ShellAgent agent = new ShellAgent(host, pending.threadOwner());
    agents.add(agent);
    try {
      giveUpAfter(startLimit.plus(shell.retryTime(host)), host, agent, pending);
      if (pending.connected(host, agent.start(shell, script, sender))) {
        return true;
      }
    } catch (IOException e) {
      pending.failed(host, IoFailures.reason(e));
    }
    agent.kill();
    return false;
  }

  /** A host that is being sent the agent gets more time for as long as it takes more bytes. */
  private void giveUpAfter(Duration limit, Host host, ShellAgent agent, PendingHosts pending) {
    long sent = agent.fileBytesSent();
    Background.after(
        limit,
        pending.threadOwner(),
        () -> {
          String cause = "no agent started within " + limit.toSeconds() + " s";
          String cure = ". Look for a login script that waits, or raise --connect-timeout";
          if (agent.fileBytesSent() > sent) {
            giveUpAfter(startLimit, host, agent, pending);
          } else if (pending.failed(host, cause + agent.quotedTail() + cure)) {
            agent.kill();
          }
        });
  }

  @Override
  public String describe() {
    return shell.describe() + sender.describe();
  }

  @Override
  public void close() {
    closed = true;
    long deadline = System.nanoTime() + ShellAgent.GRACE.toNanos();
    agents.forEach(ShellAgent::closeInput);
    for (ShellAgent agent : agents) {
      agent.awaitExit(Duration.ofNanos(deadline - System.nanoTime()));
      agent.kill();
    }
    shell.close();
  }
}
