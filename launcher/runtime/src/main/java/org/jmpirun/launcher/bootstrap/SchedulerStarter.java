package org.jmpirun.launcher.bootstrap;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jmpirun.base.Threads;
import org.jmpirun.base.UserFolders;
import org.jmpirun.launcher.hosts.Allocation;
import org.jmpirun.launcher.hosts.Allocations;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.ThisHost;

/** Starts all agents with one call of a scheduler's program. They call the head back. */
final class SchedulerStarter implements Starter {
  private static final Duration GRACE = Duration.ofSeconds(3);
  private static final Duration WHOLE_JOB = Duration.ofDays(36_500);

  private final TaskLauncher launcher;
  private final List<String> program;
  private final BootstrapSettings settings;
  private final Map<String, String> environment;
  private final AgentCommand command;
  private final CompletableFuture<Switchboard> switchboard = new CompletableFuture<>();
  private final CompletableFuture<ChildProcess> process = new CompletableFuture<>();

  /**
   * @param program the launcher's file and the user's arguments for it
   */
  SchedulerStarter(
      TaskLauncher launcher,
      List<String> program,
      BootstrapSettings settings,
      Map<String, String> environment) {
    this.launcher = launcher;
    this.program = program;
    this.settings = settings;
    this.environment = environment;
    command = AgentCommand.of(settings, environment);
  }

  @Override
  public void start(Arrivals arrivals) throws IOException {
    Map<Host, Host> bySchedulersName = inAllocation(arrivals);
    if (bySchedulersName.isEmpty()) {
      return;
    }
    JobSecret secret = new JobSecret(UserFolders.cache(environment));
    Switchboard board =
        new Switchboard(
            HeadInterfaces.addresses(settings.iface()), secret, settings.reachTimeout());
    switchboard.complete(board);
    RollCall roll =
        new RollCall(arrivals, bySchedulersName, board, settings.reachTimeout(), command.prefix());
    List<String> words = new ArrayList<>(program);
    words.addAll(
        launcher.arguments(
            bySchedulersName.keySet().stream().map(Host::name).toList(),
            command.words(board.address().words())));
    ChildProcess child =
        ChildProcess.unpiped(words, TaskLauncher.environment(environment, secret), roll.chatter());
    process.complete(child);
    Threads.start("switchboard", () -> board.serve(roll));
    roll.renewTimeLimit();
    int exitCode = child.awaitExit(WHOLE_JOB).orElseThrow();
    roll.giveUp(
        launcher.program() + " ended with code " + exitCode + " before an agent called back",
        " and can run it");
  }

  /** Fails the hosts that the scheduler would refuse, and finds its names for the others. */
  private Map<Host, Host> inAllocation(Arrivals arrivals) {
    List<Host> granted = Allocations.granted(environment).map(Allocation::hosts).orElse(List.of());
    HostIndex index = new HostIndex(granted, ThisHost.find());
    Map<Host, Host> bySchedulersName = new LinkedHashMap<>();
    for (Host host : arrivals.awaited()) {
      Optional<Host> known = index.find(host.name());
      if (known.isEmpty() || bySchedulersName.putIfAbsent(known.get(), host) != null) {
        arrivals.failed(
            host,
            "not in the job's allocation, so %s cannot start it. Leave it out, or use --bootstrap ssh"
                .formatted(launcher.program()));
      }
    }
    return bySchedulersName;
  }

  @Override
  public String describe() {
    return launcher.bootstrap() + " (" + String.join(" ", program) + "), agents call back over TLS";
  }

  @Override
  public void close() {
    var _ = switchboard.thenAccept(Switchboard::close);
    var _ = process.thenAccept(this::end);
  }

  /** The launcher ends by itself after its agents, unless one of them hangs or never came. */
  private void end(ChildProcess child) {
    if (child.awaitExit(GRACE).isEmpty()) {
      child.terminate();
      if (child.awaitExit(GRACE).isEmpty()) {
        child.kill();
      }
    }
  }
}
