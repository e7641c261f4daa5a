package org.jmpirun.bench.soak;

import java.util.List;

/**
 * What is done to a job, the exit code and the words on stderr that must follow, and the options
 * that the job runs with. The words matter since any launch error gives 125 too.
 */
public enum Fault {
  NONE(Strike.NOTHING, 0, ""),
  TIME_LIMIT(Strike.NOTHING, 124, "time limit"),
  RANK_KILLED(Strike.KILL_RANK, 137, "was killed by signal 9"),
  AGENT_KILLED(Strike.KILL_AGENT, 125, "lost"),
  AGENT_STOPPED(Strike.STOP_AGENT, 125, "it was silent for"),
  LINK_CLOSED(Strike.CLOSE_LINK, 125, "lost"),
  LINK_SILENT(Strike.CUT_LINK, 125, "it was silent for"),
  HEAD_TERMINATED(Strike.TERMINATE_HEAD, 143, ""),
  HEAD_KILLED(Strike.KILL_HEAD, 137, ""),
  LINK_BLIP(Strike.CUT_LINK_BRIEFLY, 0, ""),
  HEAD_PAUSED(Strike.PAUSE_HEAD, 0, ""),
  RANK_RESTARTED(Strike.KILL_RANK, 0, "restart 1 of 1", "--max-restarts=1"),
  RESTARTS_USED_UP(Strike.KILL_RANK, 137, "restart 1 of 1", "--max-restarts=1"),
  SIGNAL_NOT_RETRIED(Strike.TERMINATE_HEAD, 143, "ended by signal 15", "--max-restarts=1"),
  KILLED_HOST_REPLACED(Strike.KILL_AGENT, 0, " move to ", "--max-restarts=1"),
  STOPPED_HOST_REPLACED(Strike.STOP_AGENT, 0, " move to ", "--max-restarts=1"),
  SILENT_HOST_REPLACED(Strike.CUT_LINK, 0, " move to ", "--max-restarts=1"),
  PEER_FAILED_FIRST(Strike.CUT_LINK, 0, " move to ", "--max-restarts=1"),
  NO_HOST_TO_SPARE(Strike.KILL_AGENT, 125, "no restart: the job lacks", "--max-restarts=1"),
  RANK_OUTLIVED(Strike.KILL_RANK, 0, "The others go on", "--with-ft=ulfm"),
  HOST_OUTLIVED(Strike.KILL_AGENT, 0, "The others go on", "--with-ft=ulfm");

  enum Strike {
    NOTHING,
    KILL_RANK,
    KILL_AGENT,
    STOP_AGENT,
    CLOSE_LINK,
    CUT_LINK,
    CUT_LINK_BRIEFLY,
    TERMINATE_HEAD,
    KILL_HEAD,
    PAUSE_HEAD
  }

  final Strike strike;
  final int exitCode;
  final String message;

  @SuppressWarnings("ImmutableEnumChecker")
  final List<String> options;

  Fault(Strike strike, int exitCode, String message, String... options) {
    this.strike = strike;
    this.exitCode = exitCode;
    this.message = message;
    this.options = List.of(options);
  }

  /** Rank 1 is on the second host that is named, or with rank 0 on the only one. */
  List<String> layouts() {
    if (this == PEER_FAILED_FIRST) {
      return List.of("n1:1,n2:1,n3:1", "head:1,n2:1,n1:1");
    }
    if (replacesHost()) {
      return List.of("n1:1,n2:1,n3:1", "head:1,n2:1,n1:1", "n3:2,head:2");
    }
    if (this == HOST_OUTLIVED) {
      return List.of("n1:1,n2:1", "head:1,n2:1");
    }
    return switch (strike) {
      case KILL_AGENT, STOP_AGENT, CLOSE_LINK, CUT_LINK, CUT_LINK_BRIEFLY ->
          List.of("n1:1,n2:1", "n3:2", "head:1,n2:1");
      default -> List.of("n1:1,n2:1", "n3:2", "head:1,n2:1", "head:2");
    };
  }

  /** A failed launch is neither retried nor outlived, so these faults strike only after it. */
  boolean mayStrikeTheLaunch() {
    return options.isEmpty();
  }

  boolean silencesHost() {
    return strike == Strike.CUT_LINK || strike == Strike.STOP_AGENT;
  }

  boolean replacesHost() {
    return this == PEER_FAILED_FIRST
        || this == KILLED_HOST_REPLACED
        || this == STOPPED_HOST_REPLACED
        || this == SILENT_HOST_REPLACED;
  }

  boolean isOutlived() {
    return this == RANK_OUTLIVED || this == HOST_OUTLIVED;
  }

  boolean restarts() {
    return replacesHost() || this == RANK_RESTARTED || this == RESTARTS_USED_UP;
  }
}
