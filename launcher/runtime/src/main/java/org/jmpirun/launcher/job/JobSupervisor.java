package org.jmpirun.launcher.job;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.control.ControlServer;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.job.model.JobEvent;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.posix.Signal;

/**
 * Runs a {@link Job}, and after a failure another in its place, on the same agents. It holds what
 * must not lapse between the two: the signals and the control socket.
 */
final class JobSupervisor implements ThreadOwner, AutoCloseable {
  private final EventLoop loop;
  private final Map<String, AgentHandle> agents;
  private final JobSettings settings;
  private final JobConsole console;
  private final Consumer<JobEvent> listener;
  private final Set<String> leavingHosts = new HashSet<>();
  private final Runnable restoreSignals;
  private final Optional<ControlServer> control;
  private JobHistory history;
  private List<HostPlan> plans;
  private Job job;

  /** The agents are all of the cluster's, by host. */
  JobSupervisor(
      EventLoop loop,
      Map<String, AgentHandle> agents,
      List<HostPlan> plans,
      JobSettings settings,
      JobConsole console,
      Consumer<JobEvent> listener)
      throws IOException {
    this.loop = loop;
    this.agents = agents;
    this.plans = plans;
    this.settings = settings;
    this.console = console;
    this.listener = listener;
    history = JobHistory.begin(console, settings.maxRestarts() > 0);
    job = newJob();
    restoreSignals = console.signals().subscribe(signal -> loop.post(() -> onSignal(signal)), this);
    control = openControlSocket();
  }

  /** The function is that of {@link Cluster#run}. */
  JobResult run(Optional<Deadline> deadline, Function<Set<String>, List<HostPlan>> replan)
      throws IOException {
    JobResult result = job.run(deadline, Duration.ZERO, true);
    while (job.controller().isToRestart()) {
      job.close();
      leavingHosts.addAll(job.controller().state().leavingHosts());
      List<String> lost = hosts().stream().filter(this::isLost).toList();
      RankMap before = plans.getFirst().world();
      try {
        history = history.afterFailure();
        if (!lost.isEmpty()) {
          plans =
              replan.apply(
                  agents.keySet().stream().filter(this::isLost).collect(Collectors.toSet()));
        }
      } catch (Refusal refusal) {
        console.stderr().writeMessage("jmpirun: no restart: " + refusal.getMessage() + "\n");
        return result;
      }
      Duration wait = Duration.ZERO;
      for (String host : lost) {
        wait = Collections.max(List.of(wait, agentOn(host).untilRanksAreDead()));
      }
      job = newJob();
      control.ifPresent(server -> server.follow(job.controller()));
      notice(announcement(before, lost, wait));
      result = job.run(deadline, wait, !lost.isEmpty());
    }
    return result;
  }

  void notice(String text) {
    job.controller().notice(text);
  }

  @Override
  public void threadDied(String name, Throwable cause) {
    loop.post(() -> job.controller().threadDied(name, cause));
  }

  @Override
  public void close() {
    control.ifPresent(ControlServer::close);
    restoreSignals.run();
    job.close();
  }

  private void onSignal(Signal signal) {
    if (settings.forwardSignals() || !signal.isForwarded()) {
      job.controller().signal(signal);
    } else if (signal == Signal.TSTP) {
      job.suspendHead();
    }
  }

  private Job newJob() throws IOException {
    List<AgentHandle> working = new ArrayList<>();
    for (String host : hosts()) {
      working.add(agentOn(host));
    }
    return new Job(loop, working, plans, settings, console, listener, history);
  }

  private Optional<ControlServer> openControlSocket() {
    try {
      return Optional.of(ControlServer.start(job.controller(), loop, this, settings.command()));
    } catch (IOException e) {
      notice("jmpictl can't reach this job: " + IoFailures.reason(e) + ".");
      return Optional.empty();
    }
  }

  private List<String> hosts() {
    return plans.getFirst().world().hosts();
  }

  private AgentHandle agentOn(String host) {
    return Objects.requireNonNull(agents.get(host), host);
  }

  private boolean isLost(String host) {
    return !agentOn(host).isReady() || leavingHosts.contains(host);
  }

  private String announcement(RankMap before, List<String> lost, Duration wait) {
    String text = "restart " + history.restarts() + " of " + settings.maxRestarts() + ".";
    if (lost.isEmpty()) {
      return text;
    }
    int[] from = before.hostOfRank();
    int[] to = plans.getFirst().world().hostOfRank();
    List<String> targets =
        IntStream.range(0, from.length)
            .filter(rank -> !before.hosts().get(from[rank]).equals(hosts().get(to[rank])))
            .mapToObj(rank -> hosts().get(to[rank]))
            .distinct()
            .toList();
    return text
        + (" The ranks of " + HostMessages.names(lost) + " move to " + HostMessages.names(targets))
        + (wait.isZero()
            ? "."
            : " in "
                + Math.ceilDiv(wait.toMillis(), 1000)
                + " s, by when the old ones have ended.");
  }
}
