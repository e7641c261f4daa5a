package org.jmpirun.e2e.oracle.cases;

/** The ways to open and close an epoch of one-sided calls. */
public enum Synchronization {
  FENCE,
  POST_START,
  EXCLUSIVE_LOCK,
  /** A shared lock, and a flush before the results are read. */
  SHARED_LOCK,
  /** A lock on all ranks, and a local flush before the results are read. */
  LOCK_ALL;

  public boolean isPassive() {
    return this != FENCE && this != POST_START;
  }
}
