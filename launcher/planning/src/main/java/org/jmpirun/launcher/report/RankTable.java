package org.jmpirun.launcher.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.plan.RankPlan;

/** Where each rank runs: a row for each, or in a large job a line for each kind of host. */
public final class RankTable {
  private static final int MOST_ROWS = 256;
  private static final int MOST_LINES = 8;
  private static final int MOST_SETS = 16;

  private RankTable() {}

  /**
   * The table's lines.
   *
   * @param pids by rank; none in a dry run
   */
  public static List<String> lines(LaunchPlan plan, Optional<int[]> pids) {
    return plan.world().size() <= MOST_ROWS ? rows(plan, pids) : summary(plan);
  }

  /** An unpinned rank may use all the CPUs that the job is allowed. */
  static List<Integer> cpusOf(LaunchPlan plan, HostPlan host, RankPlan rank) {
    return rank.cpus().isEmpty()
        ? plan.surveys().get(host.host()).topology().allowedCpus()
        : rank.cpus();
  }

  private static List<String> rows(LaunchPlan plan, Optional<int[]> pids) {
    List<String> names = plan.world().hosts();
    int width = Math.max(9, names.stream().mapToInt(String::length).max().orElse(0));
    String format = "%-7s %-8s %-" + width + "s  %s";
    String[] rows = new String[plan.world().size() + 1];
    rows[0] = String.format(Locale.ROOT, format, "Rank", "Pid", "Node name", "Pin cpu");
    for (HostPlan host : plan.hosts()) {
      for (RankPlan rank : host.ranks()) {
        String pid = pids.map(all -> String.valueOf(all[rank.rank()])).orElse("-");
        String cpus =
            cpusOf(plan, host, rank).stream().map(String::valueOf).collect(joining(",", "{", "}"));
        rows[rank.rank() + 1] =
            String.format(Locale.ROOT, format, rank.rank(), pid, names.get(host.host()), cpus);
      }
    }
    return List.of(rows);
  }

  private static List<String> summary(LaunchPlan plan) {
    List<String> lines = new ArrayList<>(blocks(plan.world()));
    HostMessages pins = new HostMessages();
    for (HostPlan host : plan.hosts()) {
      List<String> sets =
          host.ranks().stream()
              .map(rank -> "{" + Ranges.format(cpusOf(plan, host, rank)) + "}")
              .distinct()
              .toList();
      pins.add(plan.world().hosts().get(host.host()), abridged(sets));
    }
    List<String> layouts = pins.lines();
    layouts.stream().limit(MOST_LINES).forEach(line -> lines.add("Pin cpu on " + line));
    if (layouts.size() > MOST_LINES) {
      lines.add("and " + Plural.of(layouts.size() - MOST_LINES, "more layout"));
    }
    lines.add("Alike ranks are grouped; --json lists each one");
    return lines;
  }

  private static String abridged(List<String> sets) {
    return sets.size() <= MOST_SETS
        ? String.join(" ", sets)
        : String.join(" ", sets.subList(0, MOST_SETS - 1)) + " ... " + sets.getLast();
  }

  private static List<String> blocks(RankMap world) {
    List<String> lines = new ArrayList<>();
    int first = 0;
    for (RankMap.Block block : world.blocks().stream().limit(MOST_LINES).toList()) {
      int next = first + block.hostCount() * block.ranksPerHost();
      List<String> hosts =
          world.hosts().subList(block.firstHost(), block.firstHost() + block.hostCount());
      lines.add(
          ("Ranks " + first + "-" + (next - 1) + ": " + block.ranksPerHost())
              + (" each on " + HostMessages.names(hosts)));
      first = next;
    }
    if (first < world.size()) {
      lines.add("and " + Plural.of(world.size() - first, "more rank"));
    }
    return lines;
  }
}
