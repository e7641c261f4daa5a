package org.jmpirun.launcher.job;

import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jmpirun.base.ExitCode;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.Event.Progress;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.wireup.RankId;

/** Knows which ranks still run, and judges whether the way one ended fails the job. */
final class RankLedger {
  /** Ranks often fail together, and the one with the explanation may not be the first. */
  private static final Duration TIME_TO_EXPLAIN = Duration.ofMillis(300);

  /** Nobody can be waiting for a finalized rank, and the others may be saving results. */
  private static final Duration TIME_TO_SAVE = Duration.ofSeconds(3);

  private static final int UNKNOWN = -1;

  private final Worlds worlds;
  private final Map<Integer, BitSet> running = new HashMap<>();
  private final BitSet joined = new BitSet();
  private final Map<Integer, RankId> leftBeforeInit = new HashMap<>();
  private final int[] exitCodes;

  RankLedger(Worlds worlds) {
    this.worlds = worlds;
    exitCodes = new int[worlds.size(0)];
    Arrays.fill(exitCodes, UNKNOWN);
    addWorld(0);
  }

  void addWorld(int world) {
    BitSet ranks = new BitSet();
    ranks.set(0, worlds.size(world));
    running.put(world, ranks);
  }

  void forgetWorld(int world) {
    running.remove(world);
    leftBeforeInit.remove(world);
  }

  /** No more will be heard of the ranks on this host. */
  void forgetHost(int host) {
    running.forEach(
        (world, ranks) -> {
          for (int rank = ranks.nextSetBit(0); rank >= 0; rank = ranks.nextSetBit(rank + 1)) {
            ranks.set(rank, worlds.hostOf(new RankId(world, rank)) != host);
          }
        });
  }

  boolean allEnded() {
    for (BitSet ranks : running.values()) {
      if (!ranks.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Notes the news, and returns the job's outcome if the news ends it. */
  Optional<Outcome> judge(Event.OfRanks news) {
    if (news instanceof Event.Joined(int world)) {
      joined.set(world);
      return missedInit(world);
    }
    return news instanceof Event.Aborted abort ? aborted(abort) : exited((Event.Exited) news);
  }

  private Optional<Outcome> aborted(Event.Aborted abort) {
    int code = abort.exitCode();
    int shellCode = code & 0xFF;
    String cause = " called MPI_Abort, or met a fatal MPI error, with code " + code + ".";
    return Optional.of(
            Outcome.now(
                shellCode == 0 && code != 0 ? ExitCode.FAILURE : shellCode,
                worlds.describe(abort.rank()) + cause))
        .filter(_ -> running.containsKey(abort.rank().world()));
  }

  private Optional<Outcome> exited(Event.Exited exit) {
    RankId rank = exit.rank();
    BitSet ranks = running.get(rank.world());
    if (ranks == null) {
      return Optional.empty();
    }
    ranks.clear(rank.rank());
    if (rank.world() == 0) {
      exitCodes[rank.rank()] = exit.exitCode();
    }
    if (exit.exitCode() != 0) {
      return Optional.of(failure(exit));
    }
    return switch (exit.progress()) {
      case FINALIZED -> Optional.empty();
      case IN_MPI ->
          Optional.of(
              afterExplanations(
                  ExitCode.FAILURE,
                  worlds.describe(rank)
                      + " exited without calling MPI_Finalize. Every rank must call it."));
      case BEFORE_INIT -> {
        leftBeforeInit.putIfAbsent(rank.world(), rank);
        yield missedInit(rank.world());
      }
    };
  }

  /** In Hydra's shape: each host, then its ranks' codes. */
  String allExitCodes() {
    Map<String, StringJoiner> byHost = new LinkedHashMap<>();
    for (int rank = 0; rank < exitCodes.length; rank++) {
      byHost
          .computeIfAbsent(
              worlds.hostName(new RankId(0, rank)),
              host -> new StringJoiner(",", "[" + host + "] ", ""))
          .add(exitCodes[rank] == UNKNOWN ? "?" : String.valueOf(exitCodes[rank]));
    }
    StringJoiner text = new StringJoiner(" ", "Exit codes: ", "");
    byHost.values().forEach(codes -> text.add(codes.toString()));
    return text.toString();
  }

  private Outcome failure(Event.Exited exit) {
    String who = worlds.describe(exit.rank());
    String cause =
        exit.signal() == 0
            ? who + " exited with code " + exit.code() + "."
            : who + " was killed by " + Signal.describe(exit.signal()) + ".";
    if (exit.signal() == Signal.KILL.number()) {
      cause += " If nobody killed it, the host may have run out of memory.";
    }
    return exit.progress() == Progress.FINALIZED
        ? new Outcome(exit.exitCode(), cause, Signal.TERM, TIME_TO_SAVE)
        : afterExplanations(exit.exitCode(), cause);
  }

  private Optional<Outcome> missedInit(int world) {
    return Optional.ofNullable(leftBeforeInit.get(world))
        .filter(_ -> joined.get(world))
        .map(
            rank ->
                Outcome.now(
                    ExitCode.FAILURE,
                    worlds.describe(rank)
                        + " exited without calling MPI_Init, where the others wait for it."
                        + " Either every rank calls it or none does."));
  }

  private static Outcome afterExplanations(int exitCode, String cause) {
    return new Outcome(exitCode, cause, Signal.TERM, TIME_TO_EXPLAIN);
  }
}
