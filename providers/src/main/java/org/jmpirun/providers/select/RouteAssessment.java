package org.jmpirun.providers.select;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;

/**
 * Whether one route works on all of a job's hosts, and what it would run on.
 *
 * @param overIp whether it would run on a network interface rather than on RDMA ports
 * @param problems what stops it, host by host
 * @param fault the kind of those problems
 */
record RouteAssessment(
    ProviderRoute route,
    boolean overIp,
    FabricPorts ports,
    Optional<SharedNetwork> network,
    HostMessages problems,
    Fault fault) {

  enum Fault {
    NONE,
    /** A port is missing or inactive. */
    HARDWARE,
    SOFTWARE,
    /** No network interface is left to use. */
    NETWORK
  }

  /** Below this an adapter can't even create its queues. */
  private static final long LEAST_LOCKED_BYTES = 1 << 20;

  private static final List<String> UCX_RDMA_TRANSPORTS = List.of("ib", "rc", "ud", "dc");

  /** Hardware comes first: on a host without it, that is all that the user needs to hear. */
  static RouteAssessment of(ProviderRoute route, ProviderRequest request, List<FabricHost> hosts) {
    HostMessages problems = new HostMessages();
    boolean overIp = route.provider().equals("tcp") || isSoftwareChosen(route, request, hosts);
    FabricPorts ports =
        overIp || route.isUntested()
            ? FabricPorts.none(hosts.size())
            : FabricPorts.choose(route.provider(), request, hosts, problems);
    if (!problems.isEmpty()) {
      return new RouteAssessment(route, overIp, ports, Optional.empty(), problems, Fault.HARDWARE);
    }
    boolean onNetwork = hosts.size() > 1 || !request.sharedMemory();
    for (int i = 0; i < hosts.size(); i++) {
      FabricHost host = hosts.get(i);
      List<Port> own = ports.byHost().get(i);
      softwareProblem(route, host, own)
          .or(() -> ucxSettingProblem(route, request, overIp).filter(_ -> onNetwork))
          .or(() -> lockedMemoryProblem(host).filter(_ -> !own.isEmpty() && onNetwork))
          .ifPresent(problem -> problems.add(host.name(), problem));
    }
    if (!problems.isEmpty()) {
      return new RouteAssessment(route, overIp, ports, Optional.empty(), problems, Fault.SOFTWARE);
    }
    Optional<SharedNetwork> network = Optional.empty();
    if (overIp && onNetwork) {
      InterfaceLimit limit = InterfaceLimit.of(request, RankSettings.interfaceVariable(route));
      network = SharedNetwork.choose(hosts, limit, !route.provider().equals("psm3"), problems);
    }
    return new RouteAssessment(
        route, overIp, ports, network, problems, problems.isEmpty() ? Fault.NONE : Fault.NETWORK);
  }

  boolean works() {
    return fault == Fault.NONE;
  }

  /** Whether the user told a named provider to run over sockets. */
  private static boolean isSoftwareChosen(
      ProviderRoute route, ProviderRequest request, List<FabricHost> hosts) {
    if (request.providers().isEmpty()) {
      return false;
    }
    NameList transports = NameList.of(request, "UCX_TLS");
    return switch (route.provider()) {
      case "mlx" ->
          route.driver() == Driver.UCX
              && transports.asksFor("tcp")
              && (!allowsRdma(transports)
                  || hosts.stream().allMatch(h -> h.fabric().ports().isEmpty()));
      case "psm3" -> request.variable("PSM3_HAL").filter("sockets"::equalsIgnoreCase).isPresent();
      default -> false;
    };
  }

  private static boolean allowsRdma(NameList transports) {
    return transports.excluding()
        ? transports.allows("ib")
        : transports.names().stream()
            .anyMatch(t -> UCX_RDMA_TRANSPORTS.stream().anyMatch(t::startsWith));
  }

  private static Optional<String> softwareProblem(
      ProviderRoute route, FabricHost host, List<Port> ports) {
    MpiInstallation mpi = host.mpi().orElseThrow();
    if (!mpi.drivers().contains(route.driver())) {
      return Optional.of(mpi.title() + " was built without " + route.driverTitle());
    }
    return host.layer(route.driver())
        .filter(_ -> host.isLive())
        .flatMap(layer -> layerProblem(route, layer, ports));
  }

  private static Optional<String> layerProblem(
      ProviderRoute route, LibraryFacts layer, List<Port> ports) {
    if (!layer.failure().isEmpty()) {
      return Optional.of(layer.failure());
    }
    String title = route.driverTitle() + " " + layer.version();
    if (route.driver() == Driver.LIBFABRIC) {
      return Optional.of(title + " offers no " + route.provider() + " provider here")
          .filter(_ -> !layer.offers().contains(route.provider()));
    }
    Stream<String> needed = ports.isEmpty() ? Stream.of("tcp") : ports.stream().map(Port::device);
    return needed
        .filter(device -> !layer.offers().contains(device))
        .findFirst()
        .map(device -> title + " cannot open " + device);
  }

  private static Optional<String> ucxSettingProblem(
      ProviderRoute route, ProviderRequest request, boolean overIp) {
    NameList transports = NameList.of(request, "UCX_TLS");
    boolean usesUcx = route.driver() == Driver.UCX || route.provider().equals("mlx");
    boolean allowed = overIp ? transports.allows("tcp") : allowsRdma(transports);
    return request
        .variable("UCX_TLS")
        .filter(_ -> usesUcx && !allowed)
        .map(value -> "UCX_TLS=" + value + " rules out " + (overIp ? "tcp" : "RDMA"));
  }

  private static Optional<String> lockedMemoryProblem(FabricHost host) {
    return Optional.of(host.fabric())
        .filter(fabric -> fabric.lockedBytes() < LEAST_LOCKED_BYTES)
        .map(
            fabric ->
                "the locked-memory limit is "
                    + fabric.lockedMemory()
                    + ", too low for RDMA ("
                    + FabricNotices.LOCKED_MEMORY_CURE
                    + ")");
  }
}
