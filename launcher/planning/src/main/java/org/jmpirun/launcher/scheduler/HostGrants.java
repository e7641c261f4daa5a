package org.jmpirun.launcher.scheduler;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.ThisHost;

/** What a scheduler granted within each host, found by whichever name the user gave the host. */
public final class HostGrants {
  private final Map<String, GpuBinding> gpuBindings;
  private final Map<String, List<SocketCore>> cores;
  private final HostIndex index;

  private HostGrants(
      Map<String, GpuBinding> gpuBindings, Map<String, List<SocketCore>> cores, ThisHost thisHost) {
    this.gpuBindings = gpuBindings;
    this.cores = cores;
    Stream<String> names = Stream.concat(gpuBindings.keySet().stream(), cores.keySet().stream());
    index = new HostIndex(names.distinct().map(Host::named).toList(), thisHost);
  }

  public static HostGrants of(Allocation allocation, JobEnvironment job) {
    if (allocation.scheduler().isEmpty()) {
      return new HostGrants(Map.of(), Map.of(), job.thisHost());
    }
    Scheduler scheduler = allocation.scheduler().get();
    return new HostGrants(
        scheduler.gpuBindings(job.variables()), scheduler.grantedCores(job), job.thisHost());
  }

  public Optional<GpuBinding> gpuBinding(Host host) {
    return index.find(host.name()).map(known -> gpuBindings.get(known.name()));
  }

  /** The only cores that the job may use; none where the host's own affinity mask decides. */
  public List<SocketCore> cores(Host host) {
    return index.find(host.name()).map(known -> cores.get(known.name())).orElse(List.of());
  }
}
