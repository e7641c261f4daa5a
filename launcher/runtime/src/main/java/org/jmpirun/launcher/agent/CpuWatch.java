package org.jmpirun.launcher.agent;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.posix.CpuUse;
import org.jmpirun.launcher.protocol.AgentEvent;

/**
 * Tells the head, once, if the ranks lose their CPUs to other processes. Every rank waits for the
 * one that has none, so a job slows down by far more than the time that is taken from it.
 */
final class CpuWatch {
  /** A short job is never looked at. */
  private static final Duration FIRST_LOOK = Duration.ofSeconds(1);

  private static final Duration FIRST_PERIOD = Duration.ofSeconds(4);
  private static final Duration LONGEST_PERIOD = Duration.ofSeconds(64);

  /** Of one CPU's time, since the slowest rank sets the pace. */
  private static final double LEAST_LOSS = 1 / 3.0;

  /** Of all the ranks' time. On a host with many cores, less may be the system's own daemons. */
  private static final double LEAST_SHARE = 0.02;

  private final Supplier<List<Integer>> ranks;
  private final Function<List<Integer>, CpuUse> reading;
  private final Timers timers;
  private final Consumer<AgentEvent> head;

  CpuWatch(
      Supplier<List<Integer>> ranks,
      Function<List<Integer>, CpuUse> reading,
      Timers timers,
      Consumer<AgentEvent> head) {
    this.ranks = ranks;
    this.reading = reading;
    this.timers = timers;
    this.head = head;
  }

  void start() {
    timers.after(FIRST_LOOK, () -> watch(FIRST_PERIOD));
  }

  private void watch(Duration period) {
    List<Integer> pids = ranks.get();
    if (!pids.isEmpty()) {
      CpuUse before = reading.apply(pids);
      timers.after(period, () -> look(pids, before, period));
    }
  }

  private void look(List<Integer> pids, CpuUse before, Duration period) {
    // The time of a rank that has ended would seem to be another process's.
    if (ranks.get().equals(pids)) {
      CpuUse now = reading.apply(pids);
      double lost = now.secondsLostSince(before);
      double share = lost / (lost + now.jobSeconds() - before.jobSeconds());
      if (lost >= LEAST_LOSS * period.toSeconds() && share >= LEAST_SHARE) {
        head.accept(new AgentEvent.CpusTaken(Math.min(1, share)));
        return;
      }
    }
    watch(period.equals(LONGEST_PERIOD) ? period : period.plus(period));
  }
}
