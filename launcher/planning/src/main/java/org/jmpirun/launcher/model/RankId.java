package org.jmpirun.launcher.model;

/**
 * A process of the job.
 *
 * @param world 0 for the ranks that the job starts with; each {@code MPI_Comm_spawn} adds a world
 */
public record RankId(int world, int rank) {
  /** The rank that stands for all those of its world. */
  public static final int ALL = -1;

  // Written out, since a JVM takes 24 ms to link its first generated pair.
  @Override
  public boolean equals(Object other) {
    return other instanceof RankId that && world == that.world && rank == that.rank;
  }

  @Override
  public int hashCode() {
    return 31 * world + rank;
  }
}
