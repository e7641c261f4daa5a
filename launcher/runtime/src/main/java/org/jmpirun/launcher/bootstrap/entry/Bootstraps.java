package org.jmpirun.launcher.bootstrap.entry;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.bootstrap.AgentStarter;
import org.jmpirun.launcher.bootstrap.Bootstrap;
import org.jmpirun.launcher.bootstrap.BootstrapSettings;
import org.jmpirun.launcher.bootstrap.PendingHosts;
import org.jmpirun.launcher.bootstrap.ssh.CryptoWarmUp;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.Allocations;
import org.jmpirun.launcher.scheduler.JobEnvironment;
import org.jmpirun.launcher.scheduler.Scheduler;
import org.jmpirun.launcher.scheduler.TaskLauncher;
import org.jspecify.annotations.Nullable;

/** Chooses how a job's agents are started. A job on this host alone loads none of the ways. */
public final class Bootstraps {
  private Bootstraps() {}

  /** Starts the slow work that needs no options, if {@code libexec/launch.sh} expects hosts. */
  public static void warmUp() {
    if (Boolean.getBoolean("jmpirun.namesHosts")) {
      CryptoWarmUp.start();
    }
  }

  public static Bootstrap choose(
      BootstrapSettings settings, Allocation allocation, Map<String, String> environment) {
    Optional<Host> local = ownHost(allocation, environment);
    boolean alone = local.isPresent() && allocation.hosts().size() == 1;
    boolean wantsTask = local.isPresent() && wantsTaskOn(local.get(), allocation, environment);
    if (alone && !wantsTask) {
      return new Chosen(local, Optional.empty());
    }
    try {
      AgentStarters starters = new AgentStarters(settings, environment);
      BootstrapSettings.Kind kind = starters.kind(allocation.scheduler());
      if (wantsTask && kind instanceof BootstrapSettings.Kind.Tasks) {
        return new Chosen(Optional.empty(), Optional.of(starters.of(kind)));
      }
      return new Chosen(local, alone ? Optional.empty() : Optional.of(starters.of(kind)));
    } catch (IOException e) {
      throw Refusal.cannotLaunch(IoFailures.reason(e) + ".");
    }
  }

  /** Whether the scheduler, if it starts the agents, is to start that of the head's host too. */
  private static boolean wantsTaskOn(
      Host own, Allocation allocation, Map<String, String> environment) {
    ThisHost thisHost = ThisHost.find();
    return allocation.scheduler().flatMap(Scheduler::taskLauncher).orElse(null)
            instanceof TaskLauncher.WithCallback launcher
        && launcher.startsOwnHost(
            new JobEnvironment(environment, thisHost), allocation.hosts().size() > 1)
        && Allocations.granted(environment)
            .flatMap(granted -> new HostIndex(granted.hosts(), thisHost).find(own.name()))
            .isPresent();
  }

  private static Optional<Host> ownHost(Allocation allocation, Map<String, String> environment) {
    ThisHost thisHost = ThisHost.find();
    HostIndex index = new HostIndex(allocation.hosts(), thisHost);
    return index
        .find(thisHost.name())
        .or(
            () ->
                allocation
                    .scheduler()
                    .flatMap(Scheduler::hostNameVariable)
                    .map(environment::get)
                    .flatMap(index::find))
        .filter(host -> host.user().map(System.getProperty("user.name")::equals).orElse(true));
  }

  private static final class Chosen implements Bootstrap {
    private final Optional<Host> local;
    private final Optional<AgentStarter> starter;
    private volatile @Nullable PendingHosts pending;

    Chosen(Optional<Host> local, Optional<AgentStarter> starter) {
      this.local = local;
      this.starter = starter;
    }

    @Override
    public boolean isLocal(Host host) {
      return local.isPresent() && local.get().name().equals(host.name());
    }

    @Override
    public void start(List<Host> remoteHosts, Listener listener) {
      if (remoteHosts.isEmpty()) {
        return;
      }
      PendingHosts awaited = new PendingHosts(remoteHosts, listener);
      pending = awaited;
      listener.startThread(
          "bootstrap",
          () -> {
            try {
              starter.orElseThrow().start(awaited);
            } catch (IOException | Refusal e) {
              awaited.failRest(String.valueOf(e.getMessage()));
            }
          });
    }

    @Override
    public String describe() {
      return starter.map(AgentStarter::describe).orElse("local");
    }

    @Override
    public void close() {
      PendingHosts awaited = pending;
      if (awaited != null) {
        awaited.abandon();
        starter.orElseThrow().close();
      }
    }
  }
}
