package org.jmpirun.launcher.bootstrap;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.hosts.Allocation;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jspecify.annotations.Nullable;

/** Chooses how a job's agents are started. A job on this host alone loads none of the ways. */
public final class Bootstraps {
  private Bootstraps() {}

  public static Bootstrap choose(
      BootstrapSettings settings, Allocation allocation, Map<String, String> environment) {
    Optional<Host> local = ownHost(allocation, environment);
    if (local.isPresent() && allocation.hosts().size() == 1) {
      return new Chosen(local, Optional.empty());
    }
    try {
      Starter starter = new Starters(settings, environment).choose(allocation.scheduler());
      return new Chosen(local, Optional.of(starter));
    } catch (IOException e) {
      throw Refusal.cannotLaunch(IoFailures.reason(e) + ".");
    }
  }

  private static Optional<Host> ownHost(Allocation allocation, Map<String, String> environment) {
    ThisHost thisHost = ThisHost.find();
    HostIndex index = new HostIndex(allocation.hosts(), thisHost);
    return index
        .find(thisHost.name())
        .or(() -> Optional.ofNullable(environment.get("SLURMD_NODENAME")).flatMap(index::find))
        .filter(host -> host.user().map(System.getProperty("user.name")::equals).orElse(true));
  }

  private static final class Chosen implements Bootstrap {
    private final Optional<Host> local;
    private final Optional<Starter> starter;
    private volatile @Nullable Arrivals arrivals;

    Chosen(Optional<Host> local, Optional<Starter> starter) {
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
      Arrivals awaited = new Arrivals(remoteHosts, listener);
      arrivals = awaited;
      Threads.start(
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
      return starter.map(Starter::describe).orElse("local");
    }

    @Override
    public void close() {
      Arrivals awaited = arrivals;
      if (awaited != null) {
        awaited.abandon();
        starter.orElseThrow().close();
      }
    }
  }
}
