package org.jmpirun.launcher.job.model;

import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.protocol.AgentEvent;

/** Judges whether what a rank did fails the job, with what exit code, and how soon. */
final class RankFailures {
  /** Ranks often fail together, and the one with the explanation may not be the first. */
  private static final Duration TIME_TO_EXPLAIN = Duration.ofMillis(300);

  /** A restart should not take longer than a launch. */
  private static final Duration TIME_BEFORE_RESTART = Duration.ofMillis(50);

  /** Nobody can be waiting for a finalized rank, and the others may be saving results. */
  private static final Duration TIME_TO_SAVE = Duration.ofSeconds(3);

  private final RankLocations locations;
  private final Duration timeToExplain;
  private final BitSet joinedWorlds = new BitSet();
  private final Map<Integer, RankId> leftBeforeInit = new HashMap<>();

  RankFailures(RankLocations locations, boolean restartFollows) {
    timeToExplain = restartFollows ? TIME_BEFORE_RESTART : TIME_TO_EXPLAIN;
    this.locations = locations;
  }

  Optional<EndCause> joined(int world) {
    joinedWorlds.set(world);
    return missedInit(world);
  }

  boolean hasJoined(int world) {
    return joinedWorlds.get(world);
  }

  EndCause aborted(RankId rank, int code) {
    int shellCode = code & 0xFF;
    return EndCause.now(
        shellCode == 0 && code != 0 ? ExitCode.FAILURE : shellCode,
        locations.describe(rank)
            + " called MPI_Abort, or met a fatal MPI error, with code "
            + code
            + ".");
  }

  /** A rank's own failure, which the others may survive. */
  Optional<EndCause> failureOf(AgentEvent.Exited exit) {
    if (exit.exitCode() != 0) {
      return Optional.of(failure(exit));
    }
    if (exit.progress() != AgentEvent.Progress.IN_MPI) {
      return Optional.empty();
    }
    String what = " exited without calling MPI_Finalize. Every rank must call it.";
    String message = locations.describe(exit.rank()) + what;
    return Optional.of(new EndCause(ExitCode.FAILURE, message, Signal.TERM, timeToExplain));
  }

  /** The end of a rank that the others wait for in {@code MPI_Init}, which none can survive. */
  Optional<EndCause> deadlockAfter(AgentEvent.Exited exit) {
    if (exit.progress() == AgentEvent.Progress.BEFORE_INIT) {
      leftBeforeInit.putIfAbsent(exit.rank().world(), exit.rank());
    }
    return missedInit(exit.rank().world());
  }

  private EndCause failure(AgentEvent.Exited exit) {
    String who = locations.describe(exit.rank());
    String message =
        exit.signal() == 0
            ? who + " exited with code " + exit.code() + "."
            : who + " was killed by " + Signal.describe(exit.signal()) + ".";
    if (exit.signal() == Signal.KILL.number()) {
      message += " If nobody killed it, the host may have run out of memory.";
    }
    Duration delay =
        exit.progress() == AgentEvent.Progress.FINALIZED ? TIME_TO_SAVE : timeToExplain;
    return new EndCause(exit.exitCode(), message, Signal.TERM, delay);
  }

  private Optional<EndCause> missedInit(int world) {
    return Optional.ofNullable(leftBeforeInit.get(world))
        .filter(_ -> joinedWorlds.get(world))
        .map(
            rank ->
                EndCause.now(
                    ExitCode.FAILURE,
                    locations.describe(rank)
                        + " exited without calling MPI_Init, where the others wait for it."
                        + " Either every rank calls it or none does."));
  }
}
