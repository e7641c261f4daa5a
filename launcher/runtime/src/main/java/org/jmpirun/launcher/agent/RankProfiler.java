package org.jmpirun.launcher.agent;

import java.time.Duration;
import java.util.function.Consumer;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.recorder.HostRecorder;

/** Sends the head the profile of each launched rank as it ends, however it ends. */
final class RankProfiler {
  private static final Duration SAMPLING_PERIOD = Duration.ofSeconds(1);

  private final HostRecorder recorder;
  private final RankProcesses ranks;
  private final Timers timers;
  private final Consumer<AgentEvent> head;

  private RankProfiler(
      HostRecorder recorder, RankProcesses ranks, Timers timers, Consumer<AgentEvent> head) {
    this.recorder = recorder;
    this.ranks = ranks;
    this.timers = timers;
    this.head = head;
  }

  static RankProfiler start(
      HostRecorder recorder, RankProcesses ranks, Timers timers, Consumer<AgentEvent> head) {
    RankProfiler profiler = new RankProfiler(recorder, ranks, timers, head);
    profiler.sample();
    return profiler;
  }

  void rankEnded(RankId rank) {
    if (rank.world() == 0) {
      recorder.profile(rank).map(AgentEvent.Profiled::new).ifPresent(head);
    }
  }

  private void sample() {
    ranks.pids().forEach(recorder::sampleUsage);
    timers.after(SAMPLING_PERIOD, this::sample);
  }
}
