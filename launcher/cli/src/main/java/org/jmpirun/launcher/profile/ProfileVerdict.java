package org.jmpirun.launcher.profile;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.partitioningBy;
import static org.jmpirun.launcher.profile.Figures.percent;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.HostMessages;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.RankProfile;

/** What a profile means, and what to do about it. */
public record ProfileVerdict(String finding, String nextStep) {
  /** Below this share of the time, even halving MPI's part gains less than runs differ by. */
  public static final double NEGLIGIBLE_SHARE = 0.05;

  /** A rank is among the slowest if it is this near the top of the range of computing times. */
  private static final double NEAR_SLOWEST = 0.2;

  /** A rank that waits for a CPU for this share of its time holds all the others up. */
  private static final double STARVED_SHARE = 0.2;

  /** In a shorter run, the ranks' start-up threads alone can cause such a share. */
  private static final double LEAST_STARVED_SECONDS = 0.25;

  /** The profile must have a rank. */
  static ProfileVerdict of(JobProfile profile) {
    if (profile.seconds() == 0) {
      return new ProfileVerdict(
          "no rank came back from MPI_Init.",
          "see that every rank calls it, and check the hosts with jmpicheck.");
    }
    return lostCpus(profile).orElseGet(() -> ofTimeInMpi(profile));
  }

  /** What the other figures would show then says little of the program. */
  private static Optional<ProfileVerdict> lostCpus(JobProfile profile) {
    List<RankProfile> starved =
        profile.ranks().stream()
            .filter(
                rank ->
                    rank.usage().cpuWaitSeconds()
                        >= Math.max(LEAST_STARVED_SECONDS, STARVED_SHARE * rank.seconds()))
            .toList();
    if (starved.isEmpty()) {
      return Optional.empty();
    }
    double waited = starved.stream().mapToDouble(rank -> rank.usage().cpuWaitSeconds()).sum();
    return Optional.of(
        new ProfileVerdict(
            names(starved) + waits(starved, waited) + " for a CPU" + onHosts(profile, starved),
            "stop other processes there (see top), or run no more ranks and threads than cores."));
  }

  private static ProfileVerdict ofTimeInMpi(JobProfile profile) {
    if (profile.mpiShare() < NEGLIGIBLE_SHARE) {
      return new ProfileVerdict(
          "MPI takes " + percent(profile.mpiShare()) + ": tuning can't help.",
          "profile the program's own code, with a tool such as perf.");
    }
    return imbalance(profile).or(() -> files(profile)).orElseGet(() -> communication(profile));
  }

  /**
   * A rank that computes for less time than the slowest spends the difference waiting in MPI. That
   * is the verdict where it explains most of the time there.
   */
  private static Optional<ProfileVerdict> imbalance(JobProfile profile) {
    List<RankProfile> ranks = profile.ranks();
    double most = ranks.stream().mapToDouble(RankProfile::computeSeconds).max().orElseThrow();
    double least = ranks.stream().mapToDouble(RankProfile::computeSeconds).min().orElseThrow();
    Map<Boolean, List<RankProfile>> isSlow =
        ranks.stream()
            .collect(
                partitioningBy(r -> most - r.computeSeconds() <= NEAR_SLOWEST * (most - least)));
    List<RankProfile> slow = isSlow.getOrDefault(true, List.of());
    List<RankProfile> waiting = isSlow.getOrDefault(false, List.of());
    double waited =
        waiting.stream()
            .mapToDouble(r -> Math.min(r.mpiSeconds(), most - r.computeSeconds()))
            .sum();
    if (waited < profile.total(RankProfile::mpiSeconds) / 2) {
      return Optional.empty();
    }
    String subject = waiting.size() > slow.size() + 1 ? "ranks" : names(waiting);
    return Optional.of(
        new ProfileVerdict(
            subject + waits(waiting, waited) + " for " + names(slow) + onHosts(profile, slow),
            "spread the work more evenly; if it is even, look for a slow host with jmpicheck."));
  }

  private static Optional<ProfileVerdict> files(JobProfile profile) {
    double inFiles = 0;
    double inAll = 0;
    for (Map.Entry<String, CallTotals> call : profile.calls().entrySet()) {
      inAll += call.getValue().seconds();
      inFiles += call.getKey().startsWith("MPI_File_") ? call.getValue().seconds() : 0;
    }
    return inFiles <= inAll / 2
        ? Optional.empty()
        : Optional.of(
            new ProfileVerdict(
                "MPI takes " + percent(profile.mpiShare()) + ", most of it for files.",
                "use fewer, larger, collective reads and writes, or a faster file system."));
  }

  private static ProfileVerdict communication(JobProfile profile) {
    Map.Entry<String, CallTotals> longest = profile.calls().entrySet().iterator().next();
    String size =
        longest.getValue().sizes().stream()
            .max(comparingDouble(CallTotals.SizeClass::seconds))
            .map(sizes -> " of about " + Figures.bytes(sizes.bytes() / sizes.count()))
            .orElse("");
    return new ProfileVerdict(
        ("MPI takes " + percent(profile.mpiShare()) + ", above all in ")
            + (longest.getKey() + size + "."),
        "search for faster settings: jmpitune OPTIONS --program PROGRAM ARGUMENTS");
  }

  /** Such as " wait 41% of their time". */
  private static String waits(List<RankProfile> ranks, double seconds) {
    String share = percent(seconds / ranks.stream().mapToDouble(RankProfile::seconds).sum());
    return ranks.size() == 1
        ? " waits " + share + " of its time"
        : " wait " + share + " of their time";
  }

  private static String onHosts(JobProfile profile, List<RankProfile> ranks) {
    List<String> hosts = ranks.stream().map(profile::hostOf).distinct().toList();
    return (hosts.size() == 1 ? " on host " : " on hosts ") + HostMessages.names(hosts, 3) + ".";
  }

  private static String names(List<RankProfile> ranks) {
    return Figures.ranks(ranks.stream().map(RankProfile::rank).toList());
  }
}
