package org.jmpirun.providers.select;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.providers.fabric.LinkRates;
import org.jmpirun.providers.fabric.NetInterface;

/**
 * The IP network that carries a job's tcp traffic.
 *
 * @param subnet empty where the hosts share none, and reach each other through routers
 * @param interfaces each host's interface on it
 */
record SharedNetwork(Optional<String> subnet, List<NetInterface> interfaces) {
  /** Bridges and tunnels of containers and virtual machines, which seldom lead to another host. */
  private static final List<String> HOST_LOCAL_NAMES =
      List.of(
          "docker", "virbr", "br-", "cni", "podman", "lxcbr", "lxdbr", "vmnet", "vboxnet",
          "flannel", "cali", "tun", "idrac");

  /** The hosts met so far that are on one subnet, each with an address of its own. */
  private record Members(List<NetInterface> interfaces, Set<String> addresses) {}

  /**
   * Takes the best subnet on which every host has a different address, since an address that two
   * hosts both have, as Docker's is, leads back to the sender.
   *
   * @param loopback whether the provider can use the loopback interface
   * @param problems gains the hosts that have no interface to use
   * @return empty if there are such hosts, or if a saved host leaves the addresses unknown
   */
  static Optional<SharedNetwork> choose(
      List<FabricHost> hosts, InterfaceLimit limit, boolean loopback, HostMessages problems) {
    if (!hosts.stream().allMatch(FabricHost::isLive)) {
      return Optional.empty();
    }
    // Hosts that were reached, though none has an address of its own, are one machine.
    List<String> addresses = addressesOf(hosts.getFirst());
    boolean oneMachine = hosts.stream().allMatch(host -> addressesOf(host).equals(addresses));
    List<List<NetInterface>> usable = new ArrayList<>();
    for (FabricHost host : hosts) {
      List<NetInterface> own = usable(host, limit, loopback && oneMachine);
      // Whoever names only the loopback interface tries a host list on one machine.
      usable.add(own.isEmpty() && !limit.excluding() ? usable(host, limit, loopback) : own);
      if (usable.getLast().isEmpty()) {
        problems.add(host.name(), whyNone(host, limit));
      }
    }
    if (usable.stream().anyMatch(List::isEmpty)) {
      return Optional.empty();
    }
    List<NetInterface> bestOfEach = usable.stream().map(SharedNetwork::best).toList();
    return Stream.concat(
            commonSubnets(usable), Stream.of(new SharedNetwork(Optional.empty(), bestOfEach)))
        .min(
            Comparator.comparingInt(SharedNetwork::worstPenalty)
                .thenComparingInt(n -> -n.megabits()));
  }

  /** The slowest interface's rate; 0 if one is unknown. */
  int megabits() {
    return interfaces.stream().mapToInt(NetInterface::megabits).min().orElse(0);
  }

  /** Such as {@code eth0 (10.0.0.0/24), 10 Gbit/s}. */
  String describe() {
    List<String> names = interfaces.stream().map(NetInterface::name).distinct().toList();
    return HostMessages.names(names)
        + " ("
        + subnet.orElse(interfaces.getFirst().isLoopback() ? "one machine" : "routed")
        + ")"
        + LinkRates.afterComma(megabits());
  }

  private static List<String> addressesOf(FabricHost host) {
    return host.fabric().interfaces().stream()
        .filter(candidate -> !candidate.isLoopback())
        .flatMap(candidate -> candidate.addresses().stream())
        .toList();
  }

  /** A name demotes an interface but never bans it: a bridge may be all that the hosts have. */
  private int worstPenalty() {
    int worst = interfaces.stream().mapToInt(SharedNetwork::penalty).max().orElse(0);
    return 2 * worst + (subnet.isPresent() ? 0 : 1);
  }

  private static int penalty(NetInterface candidate) {
    if (candidate.isLoopback()) {
      return 0;
    }
    boolean linkLocal = candidate.addresses().getFirst().startsWith("169.254.");
    return linkLocal || HOST_LOCAL_NAMES.stream().anyMatch(candidate.name()::startsWith) ? 2 : 1;
  }

  private static NetInterface best(List<NetInterface> candidates) {
    Comparator<NetInterface> order = Comparator.comparingInt(SharedNetwork::penalty);
    return candidates.stream().min(order.thenComparingInt(i -> -i.megabits())).orElseThrow();
  }

  /** One entry for each allowed address. */
  private static List<NetInterface> usable(
      FabricHost host, InterfaceLimit limit, boolean loopback) {
    return host.fabric().interfaces().stream()
        .filter(candidate -> loopback || !candidate.isLoopback())
        .flatMap(
            candidate ->
                candidate.addresses().stream()
                    .filter(address -> limit.allows(candidate.name(), address))
                    .map(a -> new NetInterface(candidate.name(), List.of(a), candidate.megabits())))
        .toList();
  }

  private static Stream<SharedNetwork> commonSubnets(List<List<NetInterface>> usable) {
    Map<String, Members> subnets = new LinkedHashMap<>();
    for (int host = 0; host < usable.size(); host++) {
      for (NetInterface candidate : usable.get(host)) {
        Members members =
            subnets.computeIfAbsent(
                candidate.subnets().getFirst(),
                _ -> new Members(new ArrayList<>(), new HashSet<>()));
        if (members.interfaces.size() == host
            && members.addresses.add(candidate.addresses().getFirst())) {
          members.interfaces.add(candidate);
        }
      }
    }
    return subnets.entrySet().stream()
        .filter(entry -> entry.getValue().interfaces.size() == usable.size())
        .map(entry -> new SharedNetwork(Optional.of(entry.getKey()), entry.getValue().interfaces));
  }

  private static String whyNone(FabricHost host, InterfaceLimit limit) {
    List<String> present =
        host.fabric().interfaces().stream()
            .filter(candidate -> !candidate.isLoopback())
            .map(candidate -> candidate.name() + " " + String.join(" ", candidate.subnets()))
            .toList();
    return present.isEmpty() || limit.origin().isEmpty()
        ? "no network interface is up with an IPv4 address"
        : limit.origin() + " leaves none of its interfaces (" + String.join(", ", present) + ")";
  }
}
