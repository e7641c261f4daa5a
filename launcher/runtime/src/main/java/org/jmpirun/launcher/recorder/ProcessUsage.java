package org.jmpirun.launcher.recorder;

/**
 * What a rank's process has used.
 *
 * @param cpuSeconds of all its threads
 * @param cpuWaitSeconds how long the thread that called MPI_Init was ready to run but had no CPU
 * @param peakBytes the most memory that it has had resident
 */
public record ProcessUsage(double cpuSeconds, double cpuWaitSeconds, long peakBytes) {
  public static final ProcessUsage NONE = new ProcessUsage(0, 0, 0);

  /** The figures only grow, so this is the later of two readings. */
  ProcessUsage max(ProcessUsage other) {
    return new ProcessUsage(
        Math.max(cpuSeconds, other.cpuSeconds),
        Math.max(cpuWaitSeconds, other.cpuWaitSeconds),
        Math.max(peakBytes, other.peakBytes));
  }
}
