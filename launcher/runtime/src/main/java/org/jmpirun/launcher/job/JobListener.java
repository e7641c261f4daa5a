package org.jmpirun.launcher.job;

/** Hears how a job gets on. */
public interface JobListener {
  /** Every rank has started, and none of their output has been written yet. */
  void started(int[] pidOfRank);
}
