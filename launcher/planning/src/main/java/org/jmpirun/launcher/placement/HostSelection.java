package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostIndex;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostSettings;
import org.jmpirun.launcher.hosts.HostTally;
import org.jmpirun.launcher.hosts.ListedRank;
import org.jmpirun.launcher.hosts.RelativeHosts;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jmpirun.launcher.scheduler.Allocation;

/** Narrows, widens and reorders an allocation, as the options that don't simply name hosts do. */
public record HostSelection(Allocation allocation, ThisHost thisHost) {
  /** These hosts, as a list or a file may name them by their places. */
  public RelativeHosts relative() {
    return new RelativeHosts(allocation.hosts(), allocation.source(), thisHost);
  }

  public HostSelection withoutThisHost() {
    List<Host> others = new ArrayList<>(allocation.hosts());
    new HostIndex(others, thisHost).find(thisHost.name()).ifPresent(others::remove);
    if (others.isEmpty()) {
      throw Refusal.badInput(
          "--nolocal leaves no host, since the only one is this. Name others with --hosts.");
    }
    return of(others, allocation.source() + ", less this host");
  }

  public HostSelection limitedTo(int most) {
    return allocation.hosts().size() <= most
        ? this
        : of(
            allocation.hosts().subList(0, most),
            "the first " + most + " of " + allocation.source());
  }

  /** Hosts with as many slots keep their order. */
  public HostSelection sortedBySlots(boolean descending) {
    Comparator<Host> bySlots = Comparator.comparingInt(host -> host.slots().orElse(1));
    List<Host> hosts =
        allocation.hosts().stream().sorted(descending ? bySlots.reversed() : bySlots).toList();
    return unordered(hosts, allocation.source());
  }

  /**
   * Adds hosts. One that is there already gets the new count of slots.
   *
   * @param sign 1 or -1 to add the count to the host's slots or take it off them; else 0
   */
  public HostSelection with(List<Host> added, int sign) {
    Map<String, Host> hosts = new LinkedHashMap<>();
    allocation.hosts().forEach(host -> hosts.put(host.name(), host));
    HostIndex index = new HostIndex(allocation.hosts(), thisHost);
    for (Host host : added) {
      Optional<Host> known = index.find(host.name());
      int before = known.map(old -> old.slots().orElse(1)).orElse(0);
      OptionalInt slots =
          sign == 0 ? host.slots() : OptionalInt.of(before + sign * host.slots().orElse(1));
      Host kept = known.orElse(host);
      hosts.put(
          kept.name(), kept.withSlots(slots).withSettings(host.settings().or(kept.settings())));
    }
    hosts.values().removeIf(host -> host.slots().orElse(1) < 1);
    if (hosts.isEmpty()) {
      throw Refusal.badInput("--add-host leaves no host with a slot. Take fewer away.");
    }
    String more = ", and added hosts";
    return unordered(List.copyOf(hosts.values()), allocation.source().replace(more, "") + more);
  }

  /** A rank for each mention in the user's list or the scheduler's order, or else for each host. */
  public List<ListedRank> sequence() {
    List<Integer> order =
        allocation.rankOrder().isEmpty() ? allocation.listOrder() : allocation.rankOrder();
    List<Host> hosts =
        order.isEmpty() ? allocation.hosts() : order.stream().map(allocation.hosts()::get).toList();
    return hosts.stream().map(ListedRank::on).toList();
  }

  /**
   * Just the hosts of these ranks, in the ranks' order, each with a slot for every rank.
   *
   * @param source what messages call the list of ranks
   * @param othersAllowed whether a rank may name a host that the allocation lacks
   */
  public HostSelection forRanks(List<ListedRank> ranks, String source, boolean othersAllowed) {
    HostIndex index = new HostIndex(allocation.hosts(), thisHost);
    RelativeHosts places = relative();
    HostTally tally = new HostTally(thisHost);
    Map<Integer, List<String>> cores = new HashMap<>();
    Map<Integer, HostSettings> settings = new HashMap<>();
    List<Integer> order = new ArrayList<>();
    for (ListedRank rank : ranks) {
      Optional<Host> known =
          index.find(rank.host().startsWith("+") ? places.inList(rank.host()) : rank.host());
      if (known.isEmpty() && !othersAllowed) {
        throw Refusal.badInput(
            "%s puts rank %d on %s, which is not among the hosts of %s. Use one that --list-hosts prints without it."
                .formatted(source, order.size(), rank.host(), allocation.source()));
      }
      try {
        order.add(
            tally.add(
                known.map(Host::name).orElse(rank.host()),
                rank.user().or(() -> known.flatMap(Host::user)),
                OptionalInt.of(1)));
      } catch (HostListException e) {
        throw e.at(source, "Change the list.");
      }
      settings.merge(
          order.getLast(),
          rank.settings().or(known.map(Host::settings).orElse(HostSettings.NONE)),
          HostSettings::or);
      rank.cores().ifPresent(cores.computeIfAbsent(order.getLast(), _ -> new ArrayList<>())::add);
    }
    List<Host> hosts = new ArrayList<>();
    for (Host host : tally.hosts()) {
      hosts.add(
          new Host(
              host.name(),
              host.user(),
              host.slots(),
              List.of(),
              cores.getOrDefault(hosts.size(), List.of()),
              settings.getOrDefault(hosts.size(), HostSettings.NONE)));
    }
    return of(hosts, source, order, List.of());
  }

  /** Keeps the orders of ranks and slots, as far as their hosts are left. */
  private HostSelection of(List<Host> hosts, String source) {
    Map<String, Integer> kept = new HashMap<>();
    hosts.forEach(host -> kept.put(host.name(), kept.size()));
    UnaryOperator<List<Integer>> renumbered =
        order ->
            order.stream()
                .map(old -> kept.get(allocation.hosts().get(old).name()))
                .filter(Objects::nonNull)
                .toList();
    return of(
        hosts,
        source,
        renumbered.apply(allocation.rankOrder()),
        renumbered.apply(allocation.listOrder()));
  }

  private HostSelection unordered(List<Host> hosts, String source) {
    return of(hosts, source, List.of(), List.of());
  }

  private HostSelection of(
      List<Host> hosts, String source, List<Integer> rankOrder, List<Integer> listOrder) {
    return new HostSelection(
        new Allocation(
            hosts, source, allocation.scheduler(), rankOrder, allocation.cpusPerTask(), listOrder),
        thisHost);
  }
}
