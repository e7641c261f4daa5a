package org.jmpirun.launcher.job.model;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.recorder.RankActivity;

/**
 * Tells a job that is hung from one that is slow, for {@code --hang-timeout}. It counts samples in
 * which nothing has moved, and reads no clock, so that time in which the job is suspended does not
 * count.
 */
final class HangDetector {
  private static final int SAMPLES_PER_LIMIT = 10;
  private static final Duration SHORTEST_PERIOD = Duration.ofMillis(100);

  /** Threads outside MPI that use more of a CPU than this are computing. An idle JVM uses less. */
  private static final double IDLE_SHARE = 0.05;

  /** The kernel rounds each of the four CPU times that are compared to 0.01 s. */
  private static final double ROUNDING_SECONDS = 0.05;

  private final JobState state;
  private final JobInspector inspector;
  private final Timers timers;
  private final Duration limit;
  private final Duration period;
  private final Consumer<List<RankSample>> onHang;

  /** The sample since which no rank has moved; empty while one does. */
  private Map<RankId, RankSample> standingSince = Map.of();

  private Duration standing = Duration.ZERO;
  private boolean saidUnrecorded;

  HangDetector(
      JobState state,
      JobInspector inspector,
      Timers timers,
      Duration limit,
      Consumer<List<RankSample>> onHang) {
    this.state = state;
    this.inspector = inspector;
    this.timers = timers;
    this.limit = limit;
    this.onHang = onHang;
    period = Collections.max(List.of(limit.dividedBy(SAMPLES_PER_LIMIT), SHORTEST_PERIOD));
  }

  void watch() {
    timers.after(period, () -> inspector.takeSamples(this::judge));
  }

  private void judge(List<RankSample> samples) {
    sayIfUnrecorded(samples);
    boolean allInMpi =
        state.phase() == JobState.Phase.RUNNING
            && !samples.isEmpty()
            && samples.stream().allMatch(HangDetector::isInMpi)
            && state.ranks().runningBut(samples.stream().map(RankSample::rank).toList()).isEmpty();
    standing = standing.plus(period);
    if (!allInMpi) {
      standingSince = Map.of();
    } else if (samples.size() != standingSince.size() || samples.stream().anyMatch(this::moved)) {
      standingSince = samples.stream().collect(Collectors.toMap(RankSample::rank, s -> s));
      standing = Duration.ZERO;
    } else if (standing.compareTo(limit) >= 0) {
      onHang.accept(samples);
      return;
    }
    if (!state.hasReached(JobState.Phase.DRAINING)) {
      watch();
    }
  }

  /** A listener may stand in a receive for ever, so it is the thread of MPI_Init that counts. */
  private static boolean isInMpi(RankSample sample) {
    int main = sample.activity().map(RankActivity::initThread).orElse(0);
    return !sample.stopped() && sample.calls().stream().anyMatch(call -> call.thread() == main);
  }

  private boolean moved(RankSample now) {
    RankSample before = standingSince.get(now.rank());
    return before == null
        || callsBegun(before) != callsBegun(now)
        || before.calls().size() != now.calls().size()
        || cpuOutsideMpi(now) - cpuOutsideMpi(before)
            > ROUNDING_SECONDS + IDLE_SHARE * standing.toMillis() / 1000;
  }

  private static long callsBegun(RankSample sample) {
    return sample.activity().orElseThrow().callsBegun();
  }

  private static double cpuOutsideMpi(RankSample sample) {
    return sample.cpuSeconds() - sample.mpiThreadsCpuSeconds();
  }

  private void sayIfUnrecorded(List<RankSample> samples) {
    Optional<RankId> unseen =
        samples.stream()
            .filter(sample -> sample.joined() && sample.activity().isEmpty())
            .map(RankSample::rank)
            .min(RankLocations.ORDER);
    if (unseen.isPresent() && !saidUnrecorded) {
      saidUnrecorded = true;
      String text =
          "--hang-timeout can't see the MPI calls of "
              + state.ranks().locations().describe(unseen.get())
              + ", so it will not end this job. Link MPI dynamically, and let wrappers keep"
              + " LD_PRELOAD; or use --timeout.";
      state.notice(text);
    }
  }
}
