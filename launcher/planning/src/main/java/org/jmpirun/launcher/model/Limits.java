package org.jmpirun.launcher.model;

/** The largest jobs that jmpirun takes. Larger ones are refused before any work is done. */
public final class Limits {
  /** In one world, planned or spawned; also the most slots in a host list. */
  public static final int MAX_RANKS = 1_000_000;

  public static final int MAX_HOSTS = 100_000;

  private Limits() {}
}
