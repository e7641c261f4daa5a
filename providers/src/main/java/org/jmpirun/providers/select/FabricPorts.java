package org.jmpirun.providers.select;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Plural;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.fabric.FabricSurvey;
import org.jmpirun.providers.fabric.LinkRates;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.fabric.Port.Adapter;

/**
 * The RDMA ports that a provider would use.
 *
 * @param byHost each host's ports, all active and on one kind of network; none where it has none
 */
record FabricPorts(List<List<Port>> byHost) {
  private static final Set<Adapter> VERBS =
      Set.of(Adapter.MELLANOX, Adapter.OMNI_PATH, Adapter.INTEL_ETHERNET, Adapter.OTHER_VERBS);

  static FabricPorts none(int hosts) {
    return new FabricPorts(Collections.nCopies(hosts, List.of()));
  }

  /**
   * Takes the kind of network that most hosts are on, and among equals the faster.
   *
   * @param problems gains the hosts that have no port to use
   */
  static FabricPorts choose(
      String provider, ProviderRequest request, List<FabricHost> hosts, HostMessages problems) {
    boolean named = !request.providers().isEmpty();
    NameList devices =
        provider.equals("mlx") ? NameList.of(request, "UCX_NET_DEVICES") : NameList.parse("^");
    List<List<Port>> matching =
        hosts.stream()
            .map(h -> h.fabric().ports().stream().filter(p -> drives(provider, p, named)).toList())
            .toList();
    List<List<Port>> active =
        matching.stream()
            .map(
                ports ->
                    ports.stream().filter(p -> p.isActive() && devices.allows(p.name())).toList())
            .toList();
    String network = commonest(active);
    List<List<Port>> byHost = new ArrayList<>();
    for (int i = 0; i < hosts.size(); i++) {
      byHost.add(active.get(i).stream().filter(port -> port.network().equals(network)).toList());
      boolean unknown = hosts.get(i).fabric().source() == FabricSurvey.Source.SAVED_WITHOUT_NETWORK;
      if (byHost.get(i).isEmpty() && !(unknown && named && hosts.size() > 1)) {
        problems.add(
            hosts.get(i).name(),
            whyNone(provider, hosts.get(i), matching.get(i), active.get(i), network));
      }
    }
    return new FabricPorts(byHost);
  }

  boolean isEmpty() {
    return byHost.stream().allMatch(List::isEmpty);
  }

  /** The slowest port's rate; 0 if one is unknown. */
  int megabits() {
    return byHost.stream().flatMap(List::stream).mapToInt(Port::megabits).min().orElse(0);
  }

  /** Such as {@code mlx5_0:1, InfiniBand, 56 Gbit/s, active on 2 of 2 hosts}. */
  String describe() {
    List<Port> all = byHost.stream().flatMap(List::stream).toList();
    long hosts = byHost.stream().filter(ports -> !ports.isEmpty()).count();
    return HostMessages.names(all.stream().map(Port::name).distinct().toList())
        + ", "
        + all.getFirst().network()
        + LinkRates.afterComma(megabits())
        + ", active on "
        + hosts
        + " of "
        + Plural.of(byHost.size(), "host");
  }

  /** Unless it is named, a provider takes only the hardware that it was made for. */
  private static boolean drives(String provider, Port port, boolean named) {
    boolean speaksVerbs =
        VERBS.contains(port.adapter()) || (named && port.adapter() == Adapter.EMULATED);
    return switch (provider) {
      case "mlx" -> port.adapter() == Adapter.MELLANOX;
      case "psm2" -> port.adapter() == Adapter.OMNI_PATH;
      case "psm3" -> named ? speaksVerbs : port.adapter() == Adapter.INTEL_ETHERNET;
      default -> speaksVerbs;
    };
  }

  private static String commonest(List<List<Port>> active) {
    Map<String, Integer> hosts = new LinkedHashMap<>();
    Map<String, Integer> fastest = new LinkedHashMap<>();
    for (List<Port> ports : active) {
      ports.stream().map(Port::network).distinct().forEach(n -> hosts.merge(n, 1, Integer::sum));
      ports.forEach(port -> fastest.merge(port.network(), port.megabits(), Math::max));
    }
    return hosts.entrySet().stream()
        .max(
            Map.Entry.<String, Integer>comparingByValue()
                // RoCE needs switches that were set up for it, and is often only a side effect.
                .thenComparing(entry -> !entry.getKey().equals("RoCE"))
                .thenComparing(entry -> fastest.getOrDefault(entry.getKey(), 0)))
        .map(Map.Entry::getKey)
        .orElse("");
  }

  private static String whyNone(
      String provider, FabricHost host, List<Port> matching, List<Port> active, String network) {
    if (!active.isEmpty()) {
      return "port "
          + active.getFirst().name()
          + " is "
          + active.getFirst().network()
          + ", and other hosts have "
          + network;
    } else if (matching.stream().anyMatch(Port::isActive)) {
      return "UCX_NET_DEVICES names no active port";
    } else if (!matching.isEmpty()) {
      return matching.stream()
          .map(port -> port.network() + " port " + port.name() + " is " + port.state())
          .collect(Collectors.joining(", "));
    }
    return switch (provider) {
      case "mlx" ->
          host.fabric().ports().isEmpty()
              ? "no InfiniBand port"
              : "no InfiniBand port or RoCE port on a Mellanox adapter";
      case "psm2" -> "no Omni-Path port";
      case "psm3" -> "no Intel Ethernet RDMA port";
      default -> "no InfiniBand, RoCE or iWARP port";
    };
  }
}
