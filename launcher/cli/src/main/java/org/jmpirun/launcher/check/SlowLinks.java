package org.jmpirun.launcher.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.providers.fabric.LinkRates;

/** Tells from measured links which hosts and links are slow. */
final class SlowLinks {
  private static final double LEAST_SHARE_OF_GOOD_RATE = 0.5;
  private static final double MOST_TIMES_GOOD_LATENCY = 4;

  /** One tcp stream fills only a part of a fast link, so only a gross shortfall is a fault. */
  private static final double LEAST_SHARE_OF_NOMINAL_RATE = 0.1;

  /** A rank that waits this long for a CPU measures the scheduler, and not the network. */
  private static final double BUSY_SHARE_OF_TIME = 0.2;

  private static final int LINKS_NAMED = 20;

  private final List<MeasuredLink> links;
  private final Map<String, Double> cpuWait;

  /** What a sound link does: the best tenth, since most links may lead to slow hosts. */
  private final MeasuredLink good;

  /** Takes, by host, the share of the time that its rank waited for a CPU. */
  SlowLinks(List<MeasuredLink> links, Map<String, Double> cpuWait) {
    this.links = links;
    this.cpuWait = cpuWait;
    double[] latencies =
        links.stream().mapToDouble(MeasuredLink::latencyMicroseconds).sorted().toArray();
    double[] rates = links.stream().mapToDouble(MeasuredLink::megabitsPerSecond).sorted().toArray();
    int tenth = links.size() / 10;
    good = new MeasuredLink("", "", latencies[tenth], rates[rates.length - 1 - tenth]);
  }

  /** Takes the nominal rate in Mbit/s, or 0 if it is unknown. */
  List<String> problems(int nominalMegabits) {
    List<String> problems = new ArrayList<>();
    if (good.megabitsPerSecond() < LEAST_SHARE_OF_NOMINAL_RATE * nominalMegabits) {
      problems.add(
          "even the best links carry only "
              + MeasuredLink.rate(good.megabitsPerSecond())
              + " of their nominal "
              + LinkRates.gigabits(nominalMegabits)
              + ". "
              + cure(cpuWait.keySet(), "Look for other traffic or a rate limit."));
    }
    Set<String> slowHosts = slowHosts();
    if (links.stream().map(MeasuredLink::from).allMatch(slowHosts::contains)) {
      problems.add(
          ("links vary widely, but no host stands out (at worst " + against(slowLinks().getFirst()))
              + "). "
              + cure(cpuWait.keySet(), "Measure again on an idle network."));
      return problems;
    }
    Map<String, MeasuredLink> worstOfHost = new LinkedHashMap<>();
    List<MeasuredLink> others = new ArrayList<>();
    for (MeasuredLink link : slowLinks()) {
      List<String> blamed = Stream.of(link.from(), link.to()).filter(slowHosts::contains).toList();
      blamed.forEach(host -> worstOfHost.putIfAbsent(host, link));
      if (blamed.isEmpty()) {
        others.add(link);
      }
    }
    worstOfHost.forEach((host, worst) -> problems.add(hostProblem(host, worst)));
    others.stream().limit(LINKS_NAMED).map(this::linkProblem).forEach(problems::add);
    if (others.size() > LINKS_NAMED) {
      problems.add((others.size() - LINKS_NAMED) + " more links are slow; --json lists all links.");
    }
    return problems;
  }

  private String hostProblem(String host, MeasuredLink worst) {
    return "host %s is slow with every partner (at worst %s). %s"
        .formatted(host, against(worst), cure(List.of(host), "Check its cable and port."));
  }

  private String linkProblem(MeasuredLink link) {
    return "the link from %s to %s is slow (%s). %s"
        .formatted(
            link.from(),
            link.to(),
            against(link),
            cure(List.of(link.from(), link.to()), "Check the switches between them."));
  }

  /** The network is blamed only if none of these hosts was short of CPU time. */
  private String cure(Collection<String> hosts, String forNetwork) {
    List<String> busy =
        hosts.stream()
            .filter(host -> cpuWait.getOrDefault(host, 0.0) >= BUSY_SHARE_OF_TIME)
            .toList();
    if (busy.isEmpty()) {
      return forNetwork;
    }
    double worst = busy.stream().mapToDouble(cpuWait::get).max().orElseThrow();
    return "The CPUs of %s are busy: a rank waited for one %d%% of the time. Measure again on idle hosts."
        .formatted(HostMessages.names(busy), Math.round(100 * worst));
  }

  /** Slowest first. */
  private List<MeasuredLink> slowLinks() {
    return links.stream()
        .filter(this::isSlow)
        .sorted(Comparator.comparingDouble(MeasuredLink::megabitsPerSecond))
        .toList();
  }

  /** Those with several partners, and a slow link in one direction or the other to each. */
  private Set<String> slowHosts() {
    Map<String, Map<String, Boolean>> slowByPartner = new HashMap<>();
    for (MeasuredLink link : links) {
      slowByPartner
          .computeIfAbsent(link.from(), _ -> new HashMap<>())
          .merge(link.to(), isSlow(link), Boolean::logicalOr);
      slowByPartner
          .computeIfAbsent(link.to(), _ -> new HashMap<>())
          .merge(link.from(), isSlow(link), Boolean::logicalOr);
    }
    slowByPartner
        .values()
        .removeIf(partners -> partners.size() < 2 || partners.containsValue(false));
    return slowByPartner.keySet();
  }

  private boolean isSlow(MeasuredLink link) {
    return link.megabitsPerSecond() < LEAST_SHARE_OF_GOOD_RATE * good.megabitsPerSecond()
        || link.latencyMicroseconds() > MOST_TIMES_GOOD_LATENCY * good.latencyMicroseconds();
  }

  private String against(MeasuredLink link) {
    return link.figures() + ", against " + good.figures() + " on good links";
  }
}
