package org.jmpirun.launcher.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.plan.RankPlan;

/** Lists every variable that ranks get from us, as the first host's plan has them. */
final class RankVariablesReport {
  private RankVariablesReport() {}

  static List<String> lines(LaunchPlan plan) {
    HostPlan host = plan.hosts().getFirst();
    Map<String, String> users = plan.request().survey().environment();
    Map<String, String> reasons = new HashMap<>();
    plan.provider().settings().forEach(s -> reasons.putIfAbsent(s.name(), s.reason()));
    plan.provider()
        .hostVariables()
        .getFirst()
        .keySet()
        .forEach(
            name ->
                reasons.put(name, "the library and network of " + plan.world().hosts().getFirst()));
    plan.tuning().variables("").keySet().forEach(name -> reasons.put(name, "tuning"));
    List<String> lines = new ArrayList<>();
    host.environment()
        .forEach(
            (name, value) -> {
              if (reasons.containsKey(name) || !value.equals(users.get(name))) {
                lines.add(
                    "Ranks get "
                        + name
                        + "="
                        + value
                        + ": "
                        + reasons.getOrDefault(name, "where the job's library is"));
              }
            });
    lines.add(
        "Each rank also gets "
            + String.join(", ", ownNames(plan, host))
            + ", and its wire-up's variables");
    return lines;
  }

  /** Names alone, since the values differ from rank to rank, or hold the user's own. */
  private static Set<String> ownNames(LaunchPlan plan, HostPlan host) {
    RankPlan rank = host.ranks().getFirst();
    Set<String> names = new TreeSet<>(host.programs().get(rank.program()).environment().keySet());
    names.removeAll(plan.request().programs().get(rank.program()).query().environment().keySet());
    names.addAll(rank.environment().keySet());
    names.addAll(HostPlan.rankVariables(0, 1, 0, 1).keySet());
    return names;
  }
}
