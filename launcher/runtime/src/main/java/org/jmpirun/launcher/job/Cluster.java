package org.jmpirun.launcher.job;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.agent.AgentRunner;
import org.jmpirun.launcher.bootstrap.Bootstrap;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.job.model.HostFailures;
import org.jmpirun.launcher.job.model.JobEvent;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.Protocol;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.transport.Channel;

/**
 * The agents on a set of hosts, and the entry point to the runtime. One thread uses it: to survey
 * the hosts, and then to run at most one job on them.
 */
public final class Cluster implements AutoCloseable {
  /** As long as Slurm waits for a node. */
  public static final Duration DEFAULT_HOST_TIMEOUT = Duration.ofMinutes(5);

  private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(5);

  private final EventLoop loop = new EventLoop();
  private final Map<String, AgentHandle> agents = new LinkedHashMap<>();
  private final Bootstrap bootstrap;
  private final Optional<Deadline> deadline;
  private final HostFailures failures;

  /** Who hears, on the loop, that one of the bootstrap's threads has died. */
  private ThreadOwner threadOwner = Cluster::rethrow;

  /** A job shows notices among its events. Until there is one, nothing else writes to stderr. */
  private Consumer<String> notices = text -> System.err.println("jmpirun: " + text);

  private boolean timeIsUp;
  private boolean cleanUpIsOverdue;
  private boolean bootstrapClosed;
  private volatile boolean signalled;

  private Cluster(List<Host> hosts, Bootstrap bootstrap, Optional<Duration> timeLimit) {
    this.bootstrap = bootstrap;
    failures = new HostFailures(hosts.stream().map(Host::name).toList());
    deadline = timeLimit.map(Deadline::startingNow);
    timeLimit.ifPresent(limit -> loop.after(limit, () -> timeIsUp = true));
  }

  /** Does the slow steps that need no plan. Call it on a spare thread, as early as possible. */
  public static void warmUp() {
    AgentRunner.warmUp();
  }

  /**
   * Starts an agent on every host that it can reach. The cluster closes the bootstrap.
   *
   * @param hostTimeout how long a host, or the head, may be silent before it counts as lost
   * @param timeLimit for everything from now to the job's end
   * @throws Refusal if that limit passes
   */
  public static Cluster start(
      List<Host> hosts, Bootstrap bootstrap, Duration hostTimeout, Optional<Duration> timeLimit) {
    Cluster cluster = new Cluster(hosts, bootstrap, timeLimit);
    try {
      cluster.connect(hosts, hostTimeout);
      return cluster;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  /**
   * Returns the surveys in the order of the hosts.
   *
   * @throws Refusal that names every host that was not reached, refused or was lost
   */
  public List<HostSurvey> survey(SurveyRequest request) {
    throwIfAnyFailed();
    List<HostSurvey> surveys = List.copyOf(surveyReachable(request).values());
    throwIfAnyFailed();
    return surveys;
  }

  /** The surveys of the hosts that give one, in order and by name. See {@link #failures}. */
  public Map<String, HostSurvey> surveyReachable(SurveyRequest request) {
    AgentHandle.sendAll(readyAgents(), new Order.Survey(request));
    awaitInTime(agent -> agent.survey().isPresent());
    Map<String, HostSurvey> surveys = new LinkedHashMap<>();
    agents.forEach((host, agent) -> agent.survey().ifPresent(survey -> surveys.put(host, survey)));
    return surveys;
  }

  /** Names every host that has failed so far. */
  public Optional<Refusal> failures() {
    return failures.refusal();
  }

  /**
   * Runs a job to its end. Survey first.
   *
   * @param listener gets the job's events in order, on one thread, and its start before any output
   * @param replan for a restart, gives the plans that do without these hosts, or throws a {@link
   *     Refusal}
   */
  public JobResult run(
      List<HostPlan> plans,
      JobSettings settings,
      JobConsole console,
      Consumer<JobEvent> listener,
      Function<Set<String>, List<HostPlan>> replan) {
    try (JobSupervisor job = new JobSupervisor(loop, agents, plans, settings, console, listener)) {
      threadOwner = job;
      notices = job::notice;
      return job.run(deadline, replan);
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "cannot start the job: "
              + IoFailures.reason(e)
              + ". Check this host's limits (ulimit -a).");
    }
  }

  /** Returns when the hosts are clean, or after a few seconds; their keepers then do the rest. */
  @Override
  public void close() {
    threadOwner = (_, _) -> {};
    notices = _ -> {};
    agents.values().forEach(agent -> agent.listen(_ -> {}));
    List<AgentHandle> left = readyAgents();
    AgentHandle.sendAll(left, new Order.Abandon());
    loop.after(CLEAN_UP_LIMIT, () -> cleanUpIsOverdue = true);
    left.forEach(agent -> loop.runUntil(() -> !agent.isReady() || cleanUpIsOverdue));
    agents.values().forEach(AgentHandle::close);
    closeBootstrap();
    // The signal's thread ends the JVM with its own code, which the lost hosts must not replace.
    while (signalled) {
      LockSupport.park();
    }
  }

  private void connect(List<Host> hosts, Duration hostTimeout) {
    SilentHosts silentHosts = new SilentHosts(loop, hostTimeout, text -> notices.accept(text));
    List<Host> remote = new ArrayList<>();
    for (Host host : hosts) {
      AgentHandle agent = new AgentHandle(host.name(), agents.size(), loop, silentHosts);
      agents.put(host.name(), agent);
      agent.listen(event -> receive(agent, event));
      if (bootstrap.isLocal(host)) {
        agent.startHere();
      } else {
        remote.add(host);
      }
    }
    if (!remote.isEmpty()) {
      // Unless a job handles signals, one ends this JVM, and would leave remote shells running.
      Runtime.getRuntime().addShutdownHook(new Thread(this::yieldToSignal));
      bootstrap.start(remote, new Connections(hostTimeout));
      // Worked out now, while the head has nothing to do but wait.
      Protocol.version();
      awaitInTime(AgentHandle::isReady);
    }
  }

  private void receive(AgentHandle agent, AgentEvent event) {
    switch (event) {
      case AgentEvent.Surveyed surveyed -> agent.surveyed(surveyed.survey());
      case AgentEvent.Refused refusal -> failures.refused(agent.number, refusal);
      case AgentEvent.Lost lost -> failures.lost(agent.number, lost.reason());
      case AgentEvent.OfJob _ -> failures.failed(agent.number, "its agent answered out of turn.");
    }
  }

  private List<AgentHandle> readyAgents() {
    return agents.values().stream().filter(AgentHandle::isReady).toList();
  }

  /** Waits until each agent has come so far, or has failed. */
  private void awaitInTime(Predicate<AgentHandle> reached) {
    List<String> late = new ArrayList<>();
    for (AgentHandle agent : agents.values()) {
      BooleanSupplier settled = () -> reached.test(agent) || failures.includes(agent.number);
      loop.runUntil(() -> settled.getAsBoolean() || timeIsUp);
      if (!settled.getAsBoolean()) {
        late.add(agent.host);
      }
    }
    if (!late.isEmpty()) {
      throw new Refusal(
          ExitCode.TIME_LIMIT,
          "the time limit passed before ranks could start, with no answer from "
              + HostMessages.names(late)
              + ". Check them with jmpicheck, or raise --timeout.");
    }
  }

  private void throwIfAnyFailed() {
    Optional<Refusal> refusal = failures.refusal();
    if (refusal.isPresent()) {
      throw refusal.get();
    }
  }

  private static void rethrow(String thread, Throwable cause) {
    throw new IllegalStateException("the thread '" + thread + "' died", cause);
  }

  private void yieldToSignal() {
    signalled = true;
    closeBootstrap();
  }

  private synchronized void closeBootstrap() {
    if (!bootstrapClosed) {
      bootstrapClosed = true;
      bootstrap.close();
    }
  }

  private final class Connections implements Bootstrap.Listener {
    private final Duration hostTimeout;

    Connections(Duration hostTimeout) {
      this.hostTimeout = hostTimeout;
    }

    @Override
    public void connected(Host host, Channel channel) {
      loop.post(() -> agentOf(host).connect(channel, hostTimeout));
    }

    @Override
    public void failed(Host host, String reason) {
      loop.post(() -> failures.failed(agentOf(host).number, reason));
    }

    @Override
    public void threadDied(String name, Throwable cause) {
      loop.post(() -> threadOwner.threadDied(name, cause));
    }

    private AgentHandle agentOf(Host host) {
      return Objects.requireNonNull(agents.get(host.name()));
    }
  }
}
