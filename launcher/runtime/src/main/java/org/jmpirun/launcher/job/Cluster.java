package org.jmpirun.launcher.job;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.agent.Agent;
import org.jmpirun.launcher.bootstrap.Bootstrap;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.link.Channel;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.SurveyRequest;

/** The agents on a job's hosts. One thread uses it: to survey, then to run at most one job. */
public final class Cluster implements AutoCloseable {
  public static final Duration DEFAULT_HOST_TIMEOUT = Duration.ofSeconds(30);

  private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(5);

  private final EventLoop loop = new EventLoop();
  private final Map<String, AgentHandle> agents = new LinkedHashMap<>();
  private final Bootstrap bootstrap;
  private final HostFailures failures;
  private boolean cleanUpIsOverdue;
  private boolean bootstrapClosed;
  private volatile boolean signalled;
  private Supplier<List<String>> awaitedHosts = List::of;

  private Cluster(Bootstrap bootstrap, int hosts) {
    failures = new HostFailures(hosts);
    this.bootstrap = bootstrap;
  }

  /** Does the slow steps that need no plan. Call it on a spare thread, as early as possible. */
  public static void warmUp() {
    Agent.warmUp();
  }

  /**
   * Starts an agent on every host that it can reach. The cluster closes the bootstrap.
   *
   * @param hostTimeout how long a host, or the head, may be silent before it counts as lost
   * @param timeLimit for starting and surveying the hosts
   * @throws Refusal if that limit passes
   */
  public static Cluster start(
      List<Host> hosts, Bootstrap bootstrap, Duration hostTimeout, Optional<Duration> timeLimit) {
    Cluster cluster = new Cluster(bootstrap, hosts.size());
    timeLimit.ifPresent(limit -> cluster.loop.after(limit, cluster::timeIsUp));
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
    failures.throwIfAny();
    List<HostSurvey> surveys = List.copyOf(surveyReachable(request).values());
    failures.throwIfAny();
    return surveys;
  }

  /** The surveys of the hosts that give one, in order and by name. See {@link #failures}. */
  public Map<String, HostSurvey> surveyReachable(SurveyRequest request) {
    List<AgentHandle> asked = new ArrayList<>(agents.values());
    asked.removeIf(failures::includes);
    Map<AgentHandle, Event> answers = new HashMap<>();
    asked.forEach(agent -> agent.listen(event -> answers.putIfAbsent(agent, event)));
    AgentHandle.sendAll(asked, new Order.Survey(request));
    awaitInTime(agent -> answers.containsKey(agent) || failures.includes(agent));
    Map<String, HostSurvey> surveys = new LinkedHashMap<>();
    for (AgentHandle agent : asked) {
      Event answer = Objects.requireNonNull(answers.get(agent));
      if (answer instanceof Event.Surveyed(HostSurvey survey)) {
        surveys.put(agent.host, survey);
      } else {
        failures.add(agent, answer);
      }
    }
    return surveys;
  }

  /** Names every host that has failed so far. */
  public Optional<Refusal> failures() {
    return failures.isEmpty() ? Optional.empty() : Optional.of(failures.refusal());
  }

  /** Runs the job to its end, with this process's streams and signals. Survey first. */
  public JobResult run(List<HostPlan> plans, JobSettings settings, JobListener listener) {
    List<AgentHandle> working = new ArrayList<>();
    for (String host : plans.getFirst().world().hosts()) {
      working.add(Objects.requireNonNull(agents.get(host), host));
    }
    agents.values().forEach(agent -> agent.listen(_ -> {}));
    FileSender.send(plans, working);
    try (Job job = new Job(loop, working, plans, settings, listener)) {
      return job.run();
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
    List<AgentHandle> left = new ArrayList<>();
    for (AgentHandle agent : agents.values()) {
      agent.listen(_ -> {});
      if (agent.isReady()) {
        left.add(agent);
      }
    }
    AgentHandle.sendAll(left, new Order.Abandon());
    loop.after(CLEAN_UP_LIMIT, () -> cleanUpIsOverdue = true);
    awaitEach(left, agent -> agent.isGone() || cleanUpIsOverdue);
    agents.values().forEach(AgentHandle::close);
    closeBootstrap();
    // The signal's thread ends the JVM with its own code, which the lost hosts must not replace.
    while (signalled) {
      LockSupport.park();
    }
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

  private void connect(List<Host> hosts, Duration hostTimeout) {

    List<Host> remote = new ArrayList<>();
    for (Host host : hosts) {
      AgentHandle agent = new AgentHandle(host.name(), agents.size(), loop);
      agents.put(host.name(), agent);
      agent.listen(event -> failures.add(agent, event));
      if (bootstrap.isLocal(host)) {
        agent.startHere();
      } else {
        remote.add(host);
      }
    }
    if (!remote.isEmpty()) {
      // Until the job handles signals, one ends this JVM, and would leave remote shells running.
      Runtime.getRuntime().addShutdownHook(new Thread(this::yieldToSignal));
      bootstrap.start(remote, new Connections(hostTimeout));
      awaitInTime(agent -> agent.isReady() || agent.isGone());
    }
  }

  private void awaitEach(Collection<AgentHandle> awaited, Predicate<AgentHandle> done) {
    awaited.forEach(agent -> loop.runUntil(() -> done.test(agent)));
  }

  private void awaitInTime(Predicate<AgentHandle> done) {
    awaitedHosts =
        () ->
            agents.entrySet().stream()
                .filter(a -> !done.test(a.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    try {
      awaitEach(agents.values(), done);
    } finally {
      awaitedHosts = List::of;
    }
  }

  private void timeIsUp() {
    if (!awaitedHosts.get().isEmpty()) {
      throw new Refusal(
          ExitCode.TIME_LIMIT,
          "the time limit passed before ranks could start, with no answer from "
              + HostMessages.names(awaitedHosts.get())
              + ". Check them with jmpicheck, or raise --timeout.");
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
      loop.post(() -> agentOf(host).neverStarted(reason));
    }

    @Override
    public void threadDied(String name, Throwable cause) {
      loop.post(
          () -> {
            throw new IllegalStateException("the thread '" + name + "' died", cause);
          });
    }

    private AgentHandle agentOf(Host host) {
      return Objects.requireNonNull(agents.get(host.name()));
    }
  }
}
