package org.jmpirun.launcher.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jmpirun.launcher.job.model.JobState;
import org.jmpirun.launcher.job.model.WaitGraph;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.recorder.PresentCall;
import org.jspecify.annotations.Nullable;

/** What {@code jmpictl status} shows, and its JSON, which leaves out what is null. */
public record JobStatus(String id, int restarts, List<RankStatus> ranks) {
  /**
   * One rank. The figures cover its whole process tree.
   *
   * @param state starting, running, stopped, exited, or unknown where its host does not answer
   * @param mpiShare of the time since MPI_Init, from 0 to 1; this and the calls need the recorder
   * @param calls one for each thread that is in MPI
   */
  public record RankStatus(
      int rank,
      int world,
      String host,
      @Nullable Integer pid,
      String state,
      @Nullable Integer exitCode,
      @Nullable Double cpuSeconds,
      @Nullable Long memoryBytes,
      @Nullable Double mpiShare,
      @Nullable List<CallStatus> calls) {}

  /**
   * An MPI call that has not returned.
   *
   * @param waitsFor such as "for rank 1 to send with tag 7 on MPI_COMM_WORLD"; may be empty
   */
  public record CallStatus(String name, double seconds, String waitsFor) {}

  /** Call it on the job's loop. */
  static JobStatus of(JobState job, List<RankSample> samples) {
    Map<RankId, RankSample> sampled = new HashMap<>();
    samples.forEach(sample -> sampled.put(sample.rank(), sample));
    WaitGraph waits = new WaitGraph(samples, job.ranks().locations());
    List<RankStatus> rows = new ArrayList<>();
    for (RankId rank : job.ranks().all()) {
      RankSample sample = sampled.get(rank);
      String host = job.ranks().locations().hostName(rank);
      rows.add(sample == null ? absent(job, rank, host) : present(sample, host, waits));
    }
    return new JobStatus(job.id().value(), job.restarts(), rows);
  }

  private static RankStatus present(RankSample sample, String host, WaitGraph waits) {
    RankId rank = sample.rank();
    Function<PresentCall, CallStatus> describe =
        call -> new CallStatus(call.name(), call.seconds(), waits.describe(rank, call));
    return new RankStatus(
        rank.rank(),
        rank.world(),
        host,
        sample.pid(),
        sample.stopped() ? "stopped" : "running",
        null,
        sample.cpuSeconds(),
        sample.memoryBytes(),
        sample
            .activity()
            .filter(activity -> activity.seconds() > 0)
            .map(activity -> activity.mpiSeconds() / activity.seconds())
            .orElse(null),
        sample.activity().map(_ -> sample.calls().stream().map(describe).toList()).orElse(null));
  }

  private static RankStatus absent(JobState job, RankId rank, String host) {
    OptionalInt code = job.ranks().exitCode(rank);
    int pid = job.ranks().pid(rank);
    boolean starting = pid == 0 && job.phase().compareTo(JobState.Phase.RUNNING) < 0;
    return new RankStatus(
        rank.rank(),
        rank.world(),
        host,
        pid == 0 ? null : pid,
        code.isPresent() ? "exited" : starting ? "starting" : "unknown",
        code.isPresent() ? code.getAsInt() : null,
        null,
        null,
        null,
        null);
  }
}
