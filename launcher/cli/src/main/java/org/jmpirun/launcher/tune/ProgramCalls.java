package org.jmpirun.launcher.tune;

import static java.util.stream.Collectors.joining;
import static org.jmpirun.launcher.profile.Figures.percent;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jmpirun.launcher.profile.JobProfile;
import org.jmpirun.launcher.profile.ProfileVerdict;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.RankProfile;
import org.jmpirun.tuning.file.TunedCollective;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.search.CallMix;

/** Reads from a profile which calls to tune, and how much that could gain. */
record ProgramCalls(JobProfile profile) {
  /** These don't take the way of a message, so no timing of ours stands for them. */
  private static final Pattern UNTIMED =
      Pattern.compile(
          "MPI_(File_.*|R?(put|get|accumulate|get_accumulate))", Pattern.CASE_INSENSITIVE);

  private static final int NAMED_CALLS = 4;

  /** Calls that have no rules, such as MPI_Alltoallv, count as exchanges of their blocks. */
  CallMix mix() {
    Map<Cell, Double> shares = new HashMap<>();
    double notWaiting = notWaiting();
    profile
        .calls()
        .forEach(
            (name, call) ->
                seconds(name, call)
                    .forEach(
                        (cell, seconds) ->
                            shares.merge(cell, notWaiting * profile.share(seconds), Double::sum)));
    return CallMix.of(shares);
  }

  static boolean isWorthTuning(CallMix reached) {
    return reached.total() >= ProfileVerdict.NEGLIGIBLE_SHARE;
  }

  /** Takes the part of the mix that tuning can change. */
  String prospect(CallMix reached) {
    String share = "MPI takes " + percent(profile.mpiShare()) + " of the program's time";
    if (profile.mpiShare() < ProfileVerdict.NEGLIGIBLE_SHARE) {
      return share + ".";
    }
    String waiting =
        notWaiting() > 0.9
            ? ". "
            : ", " + percent(1 - notWaiting()) + " of that in waiting for slower ranks. ";
    if (!isWorthTuning(reached)) {
      return share + waiting + "Settings and rules reach only " + percent(reached.total()) + ".";
    }
    List<Cell> calls = reached.longestFirst();
    String named =
        calls.stream()
            .limit(NAMED_CALLS)
            .map(cell -> cell.describe() + " " + percent(reached.share(cell)))
            .collect(joining(", "));
    return (share + waiting + "Tuning can gain at most " + percent(reached.total()) + ": " + named)
        + (calls.size() > NAMED_CALLS ? ", and " + (calls.size() - NAMED_CALLS) + " more." : ".");
  }

  /**
   * The job ends with the rank that spends least time in MPI; the others' excess is waiting for it.
   * Calls of several threads may also add up to more than the time in MPI.
   */
  private double notWaiting() {
    double least = profile.ranks().stream().mapToDouble(RankProfile::mpiSeconds).min().orElse(0);
    double inCalls = profile.calls().values().stream().mapToDouble(CallTotals::seconds).sum();
    double all = Math.max(inCalls, profile.total(RankProfile::mpiSeconds));
    return all > 0 ? least * profile.ranks().size() / all : 1;
  }

  private static Map<Cell, Double> seconds(String name, CallTotals call) {
    Optional<TunedCollective> collective =
        TunedCollective.named(name.toLowerCase(Locale.ROOT).replaceFirst("^mpi_", ""));
    if (collective.equals(Optional.of(TunedCollective.BARRIER))) {
      return Map.of(Cell.of(TunedCollective.BARRIER, 0), call.seconds());
    }
    Map<Cell, Double> seconds = new HashMap<>();
    if (!UNTIMED.matcher(name).matches()) {
      for (CallTotals.SizeClass size : call.sizes()) {
        int bytes = Math.clamp(size.bytes() / size.count(), 0, Integer.MAX_VALUE);
        Cell cell = collective.map(c -> Cell.of(c, bytes)).orElse(Cell.exchange(bytes));
        seconds.merge(cell, size.seconds(), Double::sum);
      }
    }
    return seconds;
  }
}
