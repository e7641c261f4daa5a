package org.jmpirun.launcher.profile;

import static java.util.Comparator.comparingDouble;
import static org.jmpirun.launcher.profile.Figures.percent;
import static org.jmpirun.launcher.profile.Figures.seconds;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import org.jmpirun.base.Plural;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.RankProfile;

/** A profile in at most one screen of text, for a job of any size. */
public final class ProfileSummary {
  private static final int LISTED_CALLS = 8;
  private static final String RANK_ROW = "  %-18s %20s %10s %20s";
  private static final String CALL_ROW = "  %-26s %15s %10s %10s %6s";

  private ProfileSummary() {}

  public static List<String> lines(JobProfile profile) {
    if (profile.ranks().isEmpty()) {
      return gaps(profile);
    }
    List<String> lines = new ArrayList<>(List.of(headline(profile)));
    lines.addAll(gaps(profile));
    lines.add(String.format(Locale.ROOT, RANK_ROW, "Each rank", "least", "mean", "most"));
    lines.add(spread(profile, "Time in MPI", RankProfile::mpiSeconds, Figures::seconds));
    lines.add(spread(profile, "Time outside MPI", RankProfile::computeSeconds, Figures::seconds));
    lines.add(spread(profile, "CPU time", r -> r.usage().cpuSeconds(), Figures::seconds));
    lines.add(
        spread(profile, "Waiting for a CPU", r -> r.usage().cpuWaitSeconds(), Figures::seconds));
    lines.add(
        spread(profile, "Peak memory", r -> r.usage().peakBytes(), b -> Figures.bytes((long) b)));
    lines.addAll(calls(profile));
    ProfileVerdict verdict = ProfileVerdict.of(profile);
    lines.add("Verdict: " + verdict.finding());
    lines.add("Next: " + verdict.nextStep());
    return lines;
  }

  /** What the profile lacks, and why. */
  public static List<String> gaps(JobProfile profile) {
    List<String> lines = new ArrayList<>();
    List<Integer> unfinished =
        profile.ranks().stream().filter(r -> !r.complete()).map(RankProfile::rank).toList();
    if (!unfinished.isEmpty()) {
      lines.add(
          "The profile is incomplete: "
              + Figures.ranks(unfinished)
              + " ended before MPI_Finalize was done.");
    }
    List<Integer> unrecorded = profile.unrecordedRanks();
    if (!unrecorded.isEmpty()) {
      lines.add("No MPI call was recorded for " + Figures.ranks(unrecorded) + ".");
      lines.add(
          "The recorder can't see into a statically linked program: link it with the shared MPI library.");
      lines.add(
          "Nor does it see a rank that never calls MPI_Init, loses LD_PRELOAD, or is on a lost host.");
    }
    return lines;
  }

  static String headline(JobProfile profile) {
    return ("Profile of " + Plural.of(profile.ranks().size(), "rank") + ": ")
        + (seconds(profile.seconds())
            + " after MPI_Init, "
            + percent(profile.mpiShare())
            + " of it in MPI");
  }

  private static String spread(
      JobProfile profile,
      String name,
      ToDoubleFunction<RankProfile> figure,
      DoubleFunction<String> format) {
    RankProfile least = profile.ranks().stream().min(comparingDouble(figure)).orElseThrow();
    RankProfile most = profile.ranks().stream().max(comparingDouble(figure)).orElseThrow();
    return String.format(
        Locale.ROOT,
        RANK_ROW,
        name,
        format.apply(figure.applyAsDouble(least)) + " (rank " + least.rank() + ")",
        format.apply(profile.total(figure) / profile.ranks().size()),
        format.apply(figure.applyAsDouble(most)) + " (rank " + most.rank() + ")");
  }

  private static List<String> calls(JobProfile profile) {
    Map<String, CallTotals> calls = profile.calls();
    if (calls.isEmpty()) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    lines.add(String.format(Locale.ROOT, CALL_ROW, "All ranks", "calls", "bytes", "time", "share"));
    calls.entrySet().stream()
        .limit(LISTED_CALLS)
        .forEach(call -> lines.add(callRow(profile, call.getKey(), call.getValue())));
    calls.values().stream()
        .skip(LISTED_CALLS)
        .reduce(CallTotals::plus)
        .map(rest -> callRow(profile, Plural.of(calls.size() - LISTED_CALLS, "other"), rest))
        .ifPresent(lines::add);
    return lines;
  }

  private static String callRow(JobProfile profile, String name, CallTotals call) {
    return String.format(
        Locale.ROOT,
        CALL_ROW,
        name,
        Figures.count(call.count()),
        call.sizes().isEmpty() ? "" : Figures.bytes(call.bytes()),
        seconds(call.seconds()),
        percent(profile.share(call.seconds())));
  }
}
