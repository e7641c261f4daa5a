package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.scheduler.SocketCore;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/** Keeps a job within the cores that its scheduler granted but left to the launcher to enforce. */
final class GrantedCores {
  private GrantedCores() {}

  /** The surveys of the allocation's hosts, with only the granted CPUs allowed. */
  static List<HostSurvey> narrow(LaunchRequest request, List<HostSurvey> surveys) {
    List<HostSurvey> narrowed = new ArrayList<>();
    for (HostSurvey survey : surveys) {
      Host host = request.allocation().hosts().get(narrowed.size());
      List<SocketCore> cores = request.grants().cores(host);
      narrowed.add(
          cores.isEmpty() ? survey : survey.withTopology(narrow(host, survey.topology(), cores)));
    }
    return narrowed;
  }

  private static Topology narrow(Host host, Topology topology, List<SocketCore> cores) {
    if (!topology.detailed()) {
      throw Refusal.cannotLaunch(
          host.name()
              + ": the scheduler granted cores by socket, but sockets are unknown there. Install"
              + " hwloc 2 (libhwloc.so.15).");
    }
    Set<Integer> granted = new HashSet<>();
    List<List<Cpu>> sockets = TopologyLevel.SOCKET.group(topology.cpus());
    for (int socket = 0; socket < sockets.size(); socket++) {
      List<List<Cpu>> ofSocket = TopologyLevel.CORE.group(sockets.get(socket));
      for (int core = 0; core < ofSocket.size(); core++) {
        if (cores.contains(new SocketCore(socket, core))) {
          ofSocket.get(core).forEach(cpu -> granted.add(cpu.number()));
        }
      }
    }
    List<Integer> allowed = topology.allowedCpus().stream().filter(granted::contains).toList();
    if (allowed.isEmpty()) {
      throw Refusal.cannotLaunch(
          host.name()
              + ": none of the cores that the scheduler granted is usable there. Check the job's"
              + " binding request, and any taskset or container around jmpirun.");
    }
    return topology.allowing(allowed);
  }
}
