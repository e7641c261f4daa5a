package org.jmpirun.launcher.recorder;

/** The CPU time of all of a process's threads, and the most memory that it has had resident. */
public record ProcessUsage(double cpuSeconds, long peakBytes) {
  public static final ProcessUsage NONE = new ProcessUsage(0, 0);

  /** Both figures only grow, so this is the later of two readings. */
  ProcessUsage max(ProcessUsage other) {
    return new ProcessUsage(
        Math.max(cpuSeconds, other.cpuSeconds), Math.max(peakBytes, other.peakBytes));
  }
}
