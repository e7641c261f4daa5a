package org.jmpirun.launcher.job.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
  private final Set<String> leavingHosts = new HashSet<>();
  private final BitSet finalExitCodes = new BitSet();
  private final int restarts;
  private boolean restartAllowed;
  private Phase phase = Phase.SENDING_FILES;
  private Optional<EndCause> cause = Optional.empty();

  /** There have been {@code restarts} attempts before this one. */
  public JobState(
      JobId id,
      int restarts,
      int maxRestarts,
      RankStates ranks,
      Timers timers,
      Consumer<JobEvent> reader) {
    this.id = id;
    this.restarts = restarts;
    restartAllowed = restarts < maxRestarts;
    finalExitCodes.set(ExitCode.SUCCESS);
    this.ranks = ranks;
    this.timers = timers;
    this.reader = reader;
    activeHosts.set(0, ranks.locations().hosts().size());
  }

  public JobId id() {
    return id;
  }

  public int restarts() {
    return restarts;
  }

  /** The hosts whose agents have been told to end, as when a host shuts down. */
  public Set<String> leavingHosts() {
    return leavingHosts;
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

  boolean isRestartAllowed() {
    return restartAllowed;
  }

  void forbidRestart() {
    restartAllowed = false;
  }

  /** As {@link #setCause}, but a failure that a restart would have mended gives way to this. */
  void endForGood(EndCause last) {
    if (callsForRestart()) {
      String message =
          last.message().isEmpty() ? causeMessage() : causeMessage() + " Then " + last.message();
      cause = Optional.of(new EndCause(last.exitCode(), message, last.signal(), last.delay()));
    }
    forbidRestart();
    setCause(last);
  }

  /** An attempt that ends with this code is not repeated. */
  void forbidRestartAfter(int exitCode) {
    finalExitCodes.set(exitCode);
  }

  /** Whether this attempt has failed in a way that another may mend. */
  boolean callsForRestart() {
    return restartAllowed && !finalExitCodes.get(exitCode());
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

  void notice(String text) {
    publish(time -> new JobEvent.Notice(time, text));
  }

  /** Publishes an event with the present time, unless the job has ended. */
  void publish(Function<Instant, JobEvent> event) {
    if (phase != Phase.ENDED) {
      reader.accept(event.apply(timers.now()));
    }
  }
}
