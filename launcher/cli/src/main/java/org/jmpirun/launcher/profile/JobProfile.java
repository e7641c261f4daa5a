package org.jmpirun.launcher.profile;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jmpirun.launcher.job.JobResult;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.RankProfile;

/**
 * Where a job's time went.
 *
 * @param command the program and its arguments
 * @param hostOfRank for every rank of the job
 * @param ranks those that were recorded, in ascending order. After restarts, each one's last run.
 */
public record JobProfile(String command, List<String> hostOfRank, List<RankProfile> ranks) {
  public JobProfile {
    Map<Integer, RankProfile> latest = new TreeMap<>();
    ranks.forEach(rank -> latest.put(rank.rank(), rank));
    ranks = List.copyOf(latest.values());
  }

  public static JobProfile of(LaunchPlan plan, JobResult result) {
    return new JobProfile(
        plan.request().programs().stream()
            .map(program -> String.join(" ", program.query().words()))
            .collect(joining(" : ")),
        Arrays.stream(plan.world().hostOfRank()).mapToObj(plan.world().hosts()::get).toList(),
        result.profiles());
  }

  /** Whether every rank was recorded to the end of MPI_Finalize. */
  boolean complete() {
    return ranks.size() == hostOfRank.size() && ranks.stream().allMatch(RankProfile::complete);
  }

  List<Integer> unrecordedRanks() {
    BitSet missing = new BitSet();
    missing.set(0, hostOfRank.size());
    ranks.forEach(rank -> missing.clear(rank.rank()));
    return missing.stream().boxed().toList();
  }

  String hostOf(RankProfile rank) {
    return hostOfRank.get(rank.rank());
  }

  /** The longest of the ranks' times. */
  public double seconds() {
    return ranks.stream().mapToDouble(RankProfile::seconds).max().orElse(0);
  }

  public double total(ToDoubleFunction<RankProfile> figure) {
    return ranks.stream().mapToDouble(figure).sum();
  }

  /** The part of all ranks' time that these seconds, summed over the ranks, are. */
  public double share(double seconds) {
    return Figures.ratio(seconds, total(RankProfile::seconds));
  }

  public double mpiShare() {
    return share(total(RankProfile::mpiSeconds));
  }

  /** Each function's totals over all ranks, the longest first. */
  public Map<String, CallTotals> calls() {
    Map<String, CallTotals> sums = new TreeMap<>();
    ranks.forEach(
        rank -> rank.calls().forEach((name, call) -> sums.merge(name, call, CallTotals::plus)));
    Map<String, CallTotals> sorted = new LinkedHashMap<>();
    sums.entrySet().stream()
        .sorted(comparingDouble(entry -> -entry.getValue().seconds()))
        .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
    return sorted;
  }
}
