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
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.UserFolders;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.AgentStarter;
import org.jmpirun.launcher.bootstrap.BootstrapSettings;
import org.jmpirun.launcher.bootstrap.ChildProcess;
import org.jmpirun.launcher.bootstrap.PendingHosts;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.bootstrap.callback.CallbackServer;
import org.jmpirun.launcher.bootstrap.callback.HeadAddress;
import org.jmpirun.launcher.bootstrap.callback.HeadInterfaces;
import org.jmpirun.launcher.bootstrap.callback.JobSecret;
import org.jmpirun.launcher.bootstrap.callback.PortRange;
import org.jmpirun.launcher.bootstrap.send.AgentSender;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jmpirun.launcher.posix.OpenFiles;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Allocations;
import org.jmpirun.launcher.scheduler.JobEnvironment;
import org.jmpirun.launcher.scheduler.TaskLauncher;
import org.jmpirun.launcher.scheduler.TaskLauncher.Call;

/** Starts all agents through a scheduler's program. They call the head back. */
public final class TaskStarter implements AgentStarter {
  private static final Duration GRACE = Duration.ofSeconds(3);
  private static final Duration WHOLE_JOB = Duration.ofDays(36_500);

  private final String scheduler;
  private final TaskLauncher.WithCallback launcher;
  private final List<String> program;
  private final BootstrapSettings settings;
  private final Map<String, String> environment;
  private final AgentCommand command;
  private final AgentSender sender;
  private final CompletableFuture<CallbackServer> callbackServer = new CompletableFuture<>();
  private final List<ChildProcess> children = new ArrayList<>();

  /** What all calls of the program share. */
  private record CallContext(
      PendingHosts pending,
      CallbackTracker tracker,
      HeadAddress head,
      Map<String, String> variables) {}

  /** The program is the task launcher's file, followed by the user's arguments for it. */
  public TaskStarter(
      String scheduler,
      TaskLauncher.WithCallback launcher,
      List<String> program,
      BootstrapSettings settings,
      Map<String, String> environment) {
    this.scheduler = scheduler;
    this.launcher = launcher;
    this.program = program;
    this.settings = settings;
    this.environment = environment;
    command = AgentCommand.of(settings, environment);
    sender = new AgentSender(command, environment);
  }

  @Override
  public void start(PendingHosts pending) throws IOException {
    Map<Host, Host> bySchedulersName = inAllocation(pending);
    if (bySchedulersName.isEmpty()) {
      return;
    }
    OpenFiles.require(bySchedulersName.size(), Plural.of(bySchedulersName.size(), "other host"));
    JobSecret secret = new JobSecret(UserFolders.cache(environment));
    CallbackServer server =
        new CallbackServer(
            HeadInterfaces.addresses(settings.iface()),
            settings.callbackPorts().map(PortRange::parse).orElse(PortRange.ANY),
            secret,
            settings.reachTimeout());
    callbackServer.complete(server);
    CompletableFuture<List<Host>> lacking = new CompletableFuture<>();
    CallbackTracker tracker =
        new CallbackTracker(
            pending, bySchedulersName, server, settings.reachTimeout(), command, lacking::complete);
    CallContext context =
        new CallContext(pending, tracker, server.address(), launcherEnvironment(secret));
    var _ =
        lacking.thenAccept(
            hosts -> pending.threadOwner().startThread("send agent", () -> send(context, hosts)));
    server.start(pending.threadOwner(), tracker);
    call(context, List.copyOf(bySchedulersName.keySet()), command);
  }

  /** Calls again for hosts that lack jmpirun, to run a copy of it. */
  private void send(CallContext context, List<Host> hosts) {
    try {
      call(context, hosts, sender.copyToCache(hosts, context.pending().threadOwner()));
    } catch (IOException | Refusal e) {
      context.pending().failRest(String.valueOf(e.getMessage()));
    }
  }

  private void call(CallContext context, List<Host> hosts, AgentCommand agent) throws IOException {
    List<Call> calls =
        launcher.calls(
            new JobEnvironment(environment, ThisHost.find()),
            program.getFirst(),
            hosts.stream().map(Host::name).toList(),
            nameVariable -> agent.task(context.head().words(), nameVariable));
    for (Call call : calls) {
      context.tracker().renewTimeLimit();
      run(context, call);
    }
  }

  private synchronized void run(CallContext context, Call call) throws IOException {
    if (context.pending().isAbandoned()) {
      return;
    }
    List<String> words = new ArrayList<>(program);
    words.addAll(call.arguments());
    StderrTail output = context.tracker().follow(call.hosts());
    ChildProcess child = ChildProcess.unpiped(words, context.variables(), output);
    children.add(child);
    String name = programName();
    Runnable awaitEnd =
        () -> {
          int exitCode = child.awaitExit(WHOLE_JOB).orElseThrow();
          context.tracker().ended(call.hosts(), output, name, exitCode);
        };
    context.pending().threadOwner().startThread("await " + name, awaitEnd);
  }

  private Map<String, String> launcherEnvironment(JobSecret secret) {
    Map<String, String> variables = new HashMap<>(launcher.environment(environment));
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
                .formatted(programName()));
      }
    }
    return bySchedulersName;
  }

  private String programName() {
    return program.getFirst().substring(program.getFirst().lastIndexOf('/') + 1);
  }

  @Override
  public String describe() {
    return scheduler
        + " ("
        + String.join(" ", program)
        + "), agents call back over TLS"
        + sender.describe();
  }

  /** A launcher ends by itself after its agents, unless one of them hangs or never came. */
  @Override
  public synchronized void close() {
    var _ = callbackServer.thenAccept(CallbackServer::close);
    awaitChildren();
    children.forEach(ChildProcess::terminate);
    awaitChildren();
    children.forEach(ChildProcess::kill);
  }

  private void awaitChildren() {
    long deadline = System.nanoTime() + GRACE.toNanos();
    children.removeIf(c -> c.awaitExit(Duration.ofNanos(deadline - System.nanoTime())).isPresent());
  }
}
