package org.jmpirun.providers.select;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Refusal;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.RankSetting;
import org.jmpirun.providers.SignalProtection;
import org.jmpirun.providers.fabric.FabricSurvey;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** Spells out a decision of {@link ProviderChooser} as a {@link ProviderChoice}. */
final class ChoiceBuilder {
  private final ProviderRequest request;
  private final List<FabricHost> hosts;
  private final List<String> passedOver = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();

  private List<RankSetting> selecting = List.of();
  private IntFunction<Map<String, String>> linkVariables = _ -> Map.of();
  private Optional<SharedNetwork> network = Optional.empty();
  private Optional<String> rdmaNetwork = Optional.empty();
  private boolean bypassesLibfabric = true;

  ChoiceBuilder(ProviderRequest request, List<FabricHost> hosts) {
    this.request = request;
    this.hosts = hosts;
  }

  void notice(String text) {
    notices.add(text);
  }

  void passOver(RouteAssessment failed) {
    passedOver.add(failed.route().provider() + " passed over: " + failed.problems().inline());
  }

  ProviderChoice sharedMemory() {
    selecting = RankSettings.selecting(withinOneHost());
    return build(ProviderChoice.SHARED_MEMORY, "shm", 0, "shared memory");
  }

  /** For a job on one host whose named provider has no hardware there. */
  ProviderChoice sharedMemoryInsteadOf(ProviderRoute route) {
    boolean ucxLoads =
        mpi().drivers().contains(Driver.UCX)
            && layer(Driver.UCX).filter(l -> !l.failure().isEmpty()).isEmpty();
    if (route.provider().equals("mlx") && route.driver() == Driver.UCX && ucxLoads) {
      selecting =
          RankSettings.selecting(new Selection(mpi(), Optional.of(route), false, true, true));
      return build(route.provider(), "shm-ofi", 0, title(route) + " on shared memory");
    }
    selecting = RankSettings.selecting(withinOneHost());
    return build(route.provider(), "shm-ofi", 0, "shared memory");
  }

  /** Leaves the transport alone, but still keeps tcp to a network that the hosts share. */
  ProviderChoice leftToLibrary(String transport) {
    bypassesLibfabric = false;
    if (hosts.size() > 1) {
      Optional<Family> family = hosts.getFirst().mpi().map(MpiInstallation::family);
      String variable =
          family.equals(Optional.of(Family.OPEN_MPI))
              ? InterfaceLimit.OPEN_MPI_INCLUDE
              : "FI_TCP_IFACE";
      InterfaceLimit limit = InterfaceLimit.of(request, variable);
      HostMessages problems = new HostMessages();
      useNetwork(SharedNetwork.choose(hosts, limit, true, problems), variable);
      if (!problems.isEmpty() && !limit.origin().isEmpty()) {
        throw Refusal.cannotLaunch(
            "the hosts share no network:"
                + problems.indented()
                + "\nName one that all of them have.");
      }
    }
    String tcp = network.map(shared -> "; any tcp goes over " + shared.describe()).orElse("");
    return build(ProviderChoice.NATIVE, hosts.size() > 1 ? fabrics() : "shm", 0, transport + tcp);
  }

  ProviderChoice using(RouteAssessment chosen) {
    ProviderRoute route = chosen.route();
    boolean local = hosts.size() == 1 && request.sharedMemory();
    selecting =
        RankSettings.selecting(
            new Selection(
                mpi(), Optional.of(route), chosen.overIp(), request.sharedMemory(), local));
    bypassesLibfabric =
        route.driver() != Driver.LIBFABRIC || (local && route.family() != Family.OPEN_MPI);
    linkVariables =
        host -> RankSettings.portVariables(route.provider(), chosen.ports().byHost().get(host));
    useNetwork(chosen.network(), RankSettings.interfaceVariable(route));
    rdmaNetwork = chosen.ports().byHost().getFirst().stream().map(Port::network).findFirst();
    if (!local) {
      notices.addAll(FabricNotices.about(chosen, hosts));
    }
    if (route.isUntested()) {
      notice(
          "provider "
              + route.provider()
              + " is untested with jmpirun; it is passed to libfabric as named.");
    }
    int megabits = network.map(SharedNetwork::megabits).orElse(chosen.ports().megabits());
    return build(
        route.provider(), fabrics(), megabits, local ? localTransport(chosen) : transport(chosen));
  }

  /**
   * Without a provider beside its shared memory, Intel MPI crashes when it spawns or opens a port.
   */
  private Selection withinOneHost() {
    if (mpi().family() != Family.INTEL || request.sharedMemoryOnly()) {
      return Selection.sharedMemoryAlone(mpi());
    }
    return new Selection(
        mpi(), Optional.of(ProviderRoute.to("tcp", Family.INTEL).getFirst()), true, true, true);
  }

  private void useNetwork(Optional<SharedNetwork> chosen, String variable) {
    network = chosen;
    chosen.ifPresent(
        n -> linkVariables = host -> Map.of(variable, n.interfaces().get(host).name()));
  }

  private String transport(RouteAssessment chosen) {
    ProviderRoute route = chosen.route();
    String carrier = title(route);
    if (route.driver() == Driver.LIBFABRIC) {
      carrier += " " + route.provider() + (route.isUntested() ? " (untested)" : "");
    }
    if (chosen.overIp()) {
      boolean saysTcp = route.provider().equals("tcp") && route.driver() != Driver.UCX;
      return carrier
          + (saysTcp ? "" : " over tcp")
          + network.map(n -> " on " + n.describe()).orElse("");
    }
    return chosen.ports().isEmpty() ? carrier : carrier + " on " + chosen.ports().describe();
  }

  /** Open MPI hands a host's own messages to UCX or libfabric too; the others keep them. */
  private String localTransport(RouteAssessment chosen) {
    ProviderRoute route = chosen.route();
    if (route.family() == Family.OPEN_MPI && route.driver() == Driver.LIBFABRIC) {
      return transport(chosen);
    }
    NameList ucx = NameList.of(request, "UCX_TLS");
    if (route.driver() == Driver.UCX
        && Stream.of("sm", "shm", "mm", "posix", "sysv").noneMatch(ucx::allows)) {
      return transport(chosen);
    }
    String memory =
        route.driver() == Driver.UCX ? title(route) + " on shared memory" : "shared memory";
    return chosen.ports().isEmpty()
        ? memory
        : memory + "; other hosts would be reached on " + chosen.ports().describe();
  }

  private String title(ProviderRoute route) {
    return route.driverTitle() + version(route.driver()).map(version -> " " + version).orElse("");
  }

  private Optional<String> version(Driver driver) {
    return layer(driver).map(LibraryFacts::version).filter(version -> !version.isEmpty());
  }

  private Optional<LibraryFacts> layer(Driver driver) {
    return hosts.getFirst().layer(driver);
  }

  private MpiInstallation mpi() {
    return hosts.getFirst().mpi().orElseThrow();
  }

  private String fabrics() {
    return request.sharedMemory() ? "shm-ofi" : "ofi";
  }

  private ProviderChoice build(String name, String fabrics, int megabits, String transport) {
    return new ProviderChoice(
        name,
        fabrics,
        megabits,
        transport,
        version(Driver.LIBFABRIC),
        bypassesLibfabric,
        ports(),
        rdmaNetwork,
        List.copyOf(passedOver),
        List.copyOf(notices),
        Stream.concat(selecting.stream(), SignalProtection.settings(request.mayRunJvm()).stream())
            .filter(setting -> RankSettings.isOursToSet(setting.name(), request.environment()))
            .toList(),
        IntStream.range(0, hosts.size()).mapToObj(this::hostVariables).toList());
  }

  private Map<String, String> hostVariables(int host) {
    Map<String, String> variables = new HashMap<>(linkVariables.apply(host));
    variables.keySet().removeIf(name -> !RankSettings.isOursToSet(name, request.environment()));
    hosts.get(host).mpi().ifPresent(mpi -> variables.putAll(mpi.variables()));
    return variables;
  }

  private List<String> ports() {
    HostMessages groups = new HostMessages();
    for (FabricHost host : hosts) {
      String ports =
          host.fabric().ports().stream().map(Port::describe).collect(Collectors.joining("; "));
      boolean unknown = host.fabric().source() == FabricSurvey.Source.SAVED_WITHOUT_NETWORK;
      groups.add(host.name(), !ports.isEmpty() ? ports : unknown ? "unknown" : "no RDMA port");
    }
    return groups.lines().stream().map(line -> "Ports on " + line).toList();
  }
}
