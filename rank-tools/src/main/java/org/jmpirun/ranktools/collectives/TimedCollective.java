package org.jmpirun.ranktools.collectives;

import java.util.Locale;

/** What the timer can run. The collectives are named as the sections of a tuning file are. */
enum TimedCollective {
  ALLGATHER,
  ALLREDUCE,
  ALLTOALL,
  BARRIER,
  BCAST,

  /** Point to point: each rank sends to the next and receives from the one before. */
  EXCHANGE,

  GATHER,
  REDUCE,
  SCATTER;

  static TimedCollective named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** Whether a buffer holds a block of the stated bytes for every rank. */
  boolean hasBlockPerRank() {
    return this == ALLGATHER || this == ALLTOALL || this == GATHER || this == SCATTER;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
