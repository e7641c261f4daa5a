package org.jmpirun.launcher.posix;

import org.jmpirun.base.Sysroot;

/** What {@code /proc} says that a process has used. For one that is gone, all figures are 0. */
public final class ProcessStatistics {
  /** USER_HZ, the unit of the times in {@code /proc}. */
  public static final double TICKS_PER_SECOND = 100;

  // Indices among the fields that follow the command's name.
  private static final int USER_TIME = 11;
  private static final int SYSTEM_TIME = 12;

  private ProcessStatistics() {}

  /** Of all its threads. */
  public static double cpuSeconds(int pid) {
    return cpuSecondsIn("proc/" + pid + "/stat");
  }

  /** Zero for a thread of another process. */
  public static double threadCpuSeconds(int pid, int thread) {
    return cpuSecondsIn("proc/" + pid + "/task/" + thread + "/stat");
  }

  public static long residentBytes(int pid) {
    return bytes(pid, "VmRSS");
  }

  /** The most memory that it has had resident. */
  public static long peakBytes(int pid) {
    return bytes(pid, "VmHWM");
  }

  private static double cpuSecondsIn(String file) {
    return Sysroot.LIVE
        .read(file)
        .map(stat -> stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1))
        .filter(fields -> fields.length > SYSTEM_TIME)
        .map(fields -> Long.parseLong(fields[USER_TIME]) + Long.parseLong(fields[SYSTEM_TIME]))
        .map(ticks -> ticks / TICKS_PER_SECOND)
        .orElse(0.0);
  }

  private static long bytes(int pid, String field) {
    return Long.parseLong(ProcFiles.of(pid).status(field).orElse("0").replace(" kB", "")) << 10;
  }
}
