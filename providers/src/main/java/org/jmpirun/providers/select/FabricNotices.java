package org.jmpirun.providers.select;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.HostMessages;
import org.jmpirun.providers.fabric.LinkRates;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** Words for what works, but less well than the user may think. */
final class FabricNotices {
  static final String LOCKED_MEMORY_CURE =
      "ask for memlock unlimited in /etc/security/limits.conf, or for the scheduler's daemon";

  /** RDMA locks every buffer that it sends from, so real jobs pass any smaller limit. */
  private static final long AMPLE_LOCKED_BYTES = 1 << 30;

  private FabricNotices() {}

  /** For a job that spans hosts on a route that works. */
  static List<String> about(RouteAssessment chosen, List<FabricHost> hosts) {
    List<String> notices = new ArrayList<>();
    weakHosts(chosen.ports(), hosts).ifPresent(notices::add);
    if (!chosen.ports().isEmpty()) {
      lowLockedMemory(hosts).ifPresent(notices::add);
    }
    if (hangsInFinalize(chosen, hosts.getFirst().mpi().orElseThrow())) {
      notices.add(
          "over tcp, MPICH 4.0 and 4.1 built on UCX can hang in MPI_Finalize, after the work is done."
              + " Use MPICH 5, or end such a job with --timeout.");
    }
    return notices;
  }

  /** The hosts that have an active fast port. */
  static HostMessages fastPorts(List<FabricHost> hosts) {
    HostMessages groups = new HostMessages();
    for (FabricHost host : hosts) {
      host.fabric().ports().stream()
          .filter(Port::isFast)
          .findFirst()
          .ifPresent(port -> groups.add(host.name(), port.describe()));
    }
    return groups;
  }

  /** One rank waits in a PMI barrier while another needs its answer: pmodels/mpich PR 6596. */
  private static boolean hangsInFinalize(RouteAssessment chosen, MpiInstallation mpi) {
    return mpi.family() == Family.MPICH
        && (mpi.version().startsWith("4.0") || mpi.version().startsWith("4.1"))
        && chosen.route().driver() == Driver.UCX
        && chosen.overIp();
  }

  private static Optional<String> weakHosts(FabricPorts ports, List<FabricHost> hosts) {
    int best = ports.byHost().stream().mapToInt(FabricNotices::megabits).max().orElse(0);
    HostMessages weak = new HostMessages();
    for (int i = 0; i < hosts.size(); i++) {
      List<Port> own = ports.byHost().get(i);
      if (megabits(own) > 0 && megabits(own) < best) {
        List<String> rates =
            own.stream().map(p -> p.name() + " at " + LinkRates.gigabits(p.megabits())).toList();
        weak.add(hosts.get(i).name(), String.join(" and ", rates));
      }
    }
    return Optional.of(weak)
        .filter(groups -> !groups.isEmpty())
        .map(
            groups ->
                "some hosts have less than the "
                    + LinkRates.gigabits(best)
                    + " of the others ("
                    + groups.inline()
                    + "). Results are unaffected, but collectives wait for the slowest link. Check their cables and ports with ibstat.");
  }

  private static int megabits(List<Port> ports) {
    return ports.stream().mapToInt(Port::megabits).sum();
  }

  private static Optional<String> lowLockedMemory(List<FabricHost> hosts) {
    HostMessages low = new HostMessages();
    hosts.stream()
        .filter(host -> host.fabric().lockedBytes() < AMPLE_LOCKED_BYTES)
        .forEach(host -> low.add(host.name(), host.fabric().lockedMemory()));
    return Optional.of(low)
        .filter(groups -> !groups.isEmpty())
        .map(
            groups ->
                "the locked-memory limit is low ("
                    + groups.inline()
                    + "), so RDMA may fail on large messages: "
                    + LOCKED_MEMORY_CURE
                    + ".");
  }
}
