package org.jmpirun.bench.soak;

import java.util.List;

/** What is done to a job, the options that it runs with, and the exit code that must follow. */
public enum Fault {
  NONE(Strike.NOTHING, 0),
  TIME_LIMIT(Strike.NOTHING, 124),
  RANK_KILLED(Strike.KILL_RANK, 137),
  AGENT_KILLED(Strike.KILL_AGENT, 125),
  LINK_CLOSED(Strike.CLOSE_LINK, 125),
  LINK_SILENT(Strike.CUT_LINK, 125),
  HEAD_TERMINATED(Strike.TERMINATE_HEAD, 143),
  HEAD_KILLED(Strike.KILL_HEAD, 137),
  LINK_BLIP(Strike.CUT_LINK_BRIEFLY, 0),
  HEAD_PAUSED(Strike.PAUSE_HEAD, 0),
  RANK_RESTARTED(Strike.KILL_RANK, 0, "--max-restarts=1"),
  RESTARTS_USED_UP(Strike.KILL_RANK, 137, "--max-restarts=1"),
  SIGNAL_NOT_RETRIED(Strike.TERMINATE_HEAD, 143, "--max-restarts=1"),
  KILLED_HOST_REPLACED(Strike.KILL_AGENT, 0, "--max-restarts=1"),
  SILENT_HOST_REPLACED(Strike.CUT_LINK, 0, "--max-restarts=1"),
  NO_HOST_TO_SPARE(Strike.KILL_AGENT, 125, "--max-restarts=1"),
  RANK_OUTLIVED(Strike.KILL_RANK, 0, "--with-ft=ulfm"),
  HOST_OUTLIVED(Strike.KILL_AGENT, 0, "--with-ft=ulfm");

  enum Strike {
    NOTHING,
    KILL_RANK,
    KILL_AGENT,
    CLOSE_LINK,
    CUT_LINK,
    CUT_LINK_BRIEFLY,
    TERMINATE_HEAD,
    KILL_HEAD,
    PAUSE_HEAD
  }

  final Strike strike;
  final int exitCode;

  @SuppressWarnings("ImmutableEnumChecker")
  final List<String> options;

  Fault(Strike strike, int exitCode, String... options) {
    this.strike = strike;
    this.exitCode = exitCode;
    this.options = List.of(options);
  }

  /** Rank 1 is on the second host that is named, or with rank 0 on the only one. */
  List<String> layouts() {
    if (replacesHost()) {
      return List.of("n1:1,n2:1,n3:1", "head:1,n2:1,n1:1", "n3:2,head:2");
    }
    if (this == HOST_OUTLIVED) {
      return List.of("n1:1,n2:1", "head:1,n2:1");
    }
    return switch (strike) {
      case KILL_AGENT, CLOSE_LINK, CUT_LINK, CUT_LINK_BRIEFLY ->
          List.of("n1:1,n2:1", "n3:2", "head:1,n2:1");
      default -> List.of("n1:1,n2:1", "n3:2", "head:1,n2:1", "head:2");
    };
  }

  boolean replacesHost() {
    return this == KILLED_HOST_REPLACED || this == SILENT_HOST_REPLACED;
  }

  boolean isOutlived() {
    return this == RANK_OUTLIVED || this == HOST_OUTLIVED;
  }

  boolean restarts() {
    return replacesHost() || this == RANK_RESTARTED || this == RESTARTS_USED_UP;
  }
}
