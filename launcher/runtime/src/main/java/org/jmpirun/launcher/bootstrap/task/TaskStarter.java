package org.jmpirun.launcher.bootstrap.task;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jmpirun.base.UserFolders;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.AgentStarter;
import org.jmpirun.launcher.bootstrap.BootstrapSettings;
import org.jmpirun.launcher.bootstrap.ChildProcess;
import org.jmpirun.launcher.bootstrap.PendingHosts;
import org.jmpirun.launcher.bootstrap.callback.CallbackServer;
import org.jmpirun.launcher.bootstrap.callback.HeadInterfaces;
import org.jmpirun.launcher.bootstrap.callback.JobSecret;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Allocations;
import org.jmpirun.launcher.scheduler.Scheduler;
import org.jmpirun.launcher.scheduler.TaskLauncher;

/** Starts all agents with one call of a scheduler's program. They call the head back. */
public final class TaskStarter implements AgentStarter {
  private static final Duration GRACE = Duration.ofSeconds(3);
  private static final Duration WHOLE_JOB = Duration.ofDays(36_500);

  private final Scheduler scheduler;
  private final TaskLauncher launcher;
  private final List<String> program;
  private final BootstrapSettings settings;
  private final Map<String, String> environment;
  private final AgentCommand command;
  private final CompletableFuture<CallbackServer> callbackServer = new CompletableFuture<>();
  private final CompletableFuture<ChildProcess> process = new CompletableFuture<>();

  /** The program is the task launcher's file, followed by the user's arguments for it. */
  public TaskStarter(
      Scheduler scheduler,
      List<String> program,
      BootstrapSettings settings,
      Map<String, String> environment) {
    this.scheduler = scheduler;
    launcher = scheduler.taskLauncher().orElseThrow();
    this.program = program;
    this.settings = settings;
    this.environment = environment;
    command = AgentCommand.of(settings, environment);
  }

  @Override
  public void start(PendingHosts pending) throws IOException {
    Map<Host, Host> bySchedulersName = inAllocation(pending);
    if (bySchedulersName.isEmpty()) {
      return;
    }
    JobSecret secret = new JobSecret(UserFolders.cache(environment));
    CallbackServer server =
        new CallbackServer(
            HeadInterfaces.addresses(settings.iface()), secret, settings.reachTimeout());
    callbackServer.complete(server);
    CallbackTracker tracker =
        new CallbackTracker(
            pending, bySchedulersName, server, settings.reachTimeout(), command.prefix());
    List<String> agentArguments = new ArrayList<>(server.address().words());
    scheduler.hostNameVariable().ifPresent(agentArguments::add);
    List<String> words = new ArrayList<>(program);
    words.addAll(
        launcher.arguments(
            bySchedulersName.keySet().stream().map(Host::name).toList(),
            command.words(agentArguments)));
    ChildProcess child = ChildProcess.unpiped(words, launcherEnvironment(secret), tracker.stderr());
    process.complete(child);
    server.start(pending.threadOwner(), tracker);
    tracker.renewTimeLimit();
    int exitCode = child.awaitExit(WHOLE_JOB).orElseThrow();
    tracker.giveUp(
        launcher.program() + " ended with code " + exitCode + " before an agent called back",
        " and can run it");
  }

  private Map<String, String> launcherEnvironment(JobSecret secret) {
    Map<String, String> variables = new HashMap<>(environment);
    variables.keySet().removeIf(launcher::isMisledBy);
    variables.put(JobSecret.VARIABLE, secret.value());
    return variables;
  }

  /** Fails the hosts that the scheduler would refuse, and finds its names for the others. */
  private Map<Host, Host> inAllocation(PendingHosts pending) {
    List<Host> granted = Allocations.granted(environment).map(Allocation::hosts).orElse(List.of());
    HostIndex index = new HostIndex(granted, ThisHost.find());
    Map<Host, Host> bySchedulersName = new LinkedHashMap<>();
    for (Host host : pending.awaited()) {
      Optional<Host> known = index.find(host.name());
      if (known.isEmpty() || bySchedulersName.putIfAbsent(known.get(), host) != null) {
        pending.failed(
            host,
            "not in the job's allocation, so %s cannot start it. Leave it out, or use --bootstrap ssh"
                .formatted(launcher.program()));
      }
    }
    return bySchedulersName;
  }

  @Override
  public String describe() {
    return scheduler.names().getFirst()
        + " ("
        + String.join(" ", program)
        + "), agents call back over TLS";
  }

  @Override
  public void close() {
    var _ = callbackServer.thenAccept(CallbackServer::close);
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
