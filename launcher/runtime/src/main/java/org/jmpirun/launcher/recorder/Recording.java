package org.jmpirun.launcher.recorder;

/** What a job's ranks run under the recorder for. */
public enum Recording {
  OFF,

  /** The agent can tell each rank's {@link RankActivity}. */
  ACTIVITY,

  /** Besides, the head gets a {@link RankProfile} of each rank that ends. */
  PROFILE
}
