package org.jmpirun.launcher.job.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.model.JobId;
import org.jmpirun.launcher.recorder.RankProfile;
import org.jmpirun.providers.fabric.PortCounters;

/** All that is known of a job, and the source of its events. Only the job's loop may use it. */
public final class JobState {
  /** A job passes through these in order, and may skip any but the last. */
  public enum Phase {
    SENDING_FILES,
    STARTING,
    RUNNING,
    /** The ranks have been told to end. */
    STOPPING,
    /** The ranks have ended; hosts send their last output and clean up. */
    DRAINING,
    ENDED
  }

  private final JobId id;
  private final RankStates ranks;
  private final Timers timers;
  private final Consumer<JobEvent> reader;
  private final BitSet activeHosts = new BitSet();
  private final Map<String, PortCounters> portBytes = new TreeMap<>();
  private final List<RankProfile> profiles = new ArrayList<>();
  private Phase phase = Phase.SENDING_FILES;
  private Optional<EndCause> cause = Optional.empty();

  public JobState(JobId id, RankStates ranks, Timers timers, Consumer<JobEvent> reader) {
    this.id = id;
    this.ranks = ranks;
    this.timers = timers;
    this.reader = reader;
    activeHosts.set(0, ranks.locations().hosts().size());
  }

  public JobId id() {
    return id;
  }

  public Phase phase() {
    return phase;
  }

  /** Success until the job has a cause to end. */
  public int exitCode() {
    return cause.map(EndCause::exitCode).orElse(ExitCode.SUCCESS);
  }

  public String causeMessage() {
    return cause.map(EndCause::message).orElse("");
  }

  /** What the ports of each finished host carried, if it was asked to count. */
  public Map<String, PortCounters> portBytes() {
    return portBytes;
  }

  /** Of the ranks that have ended, if the job is profiled. */
  public List<RankProfile> profiles() {
    return profiles;
  }

  public RankStates ranks() {
    return ranks;
  }

  String hostName(int host) {
    return ranks.locations().hosts().get(host);
  }

  /** The hosts that have neither finished nor been lost. */
  BitSet activeHosts() {
    return (BitSet) activeHosts.clone();
  }

  /** Returns whether it was the last. */
  boolean hostLeft(int host) {
    activeHosts.clear(host);
    return activeHosts.isEmpty();
  }

  boolean hasReached(Phase other) {
    return phase.compareTo(other) >= 0;
  }

  /** Returns false, and changes nothing, if the job has come that far already. */
  boolean advanceTo(Phase next) {
    if (hasReached(next)) {
      return false;
    }
    phase = next;
    if (next == Phase.ENDED) {
      reader.accept(new JobEvent.Ended(timers.now(), exitCode(), causeMessage()));
    }
    return true;
  }

  /** Keeps the first cause only, and returns whether this is it. */
  boolean setCause(EndCause candidate) {
    boolean first = cause.isEmpty() && phase != Phase.ENDED;
    if (first) {
      cause = Optional.of(candidate);
    }
    return first;
  }

  /** Publishes an event with the present time, unless the job has ended. */
  void publish(Function<Instant, JobEvent> event) {
    if (phase != Phase.ENDED) {
      reader.accept(event.apply(timers.now()));
    }
  }
}
