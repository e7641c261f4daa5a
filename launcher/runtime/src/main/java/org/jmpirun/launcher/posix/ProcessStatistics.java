package org.jmpirun.launcher.posix;

import java.util.Arrays;
import org.jmpirun.base.Sysroot;

/** What {@code /proc} says that a process has used. For one that is gone, all figures are 0. */
public final class ProcessStatistics {
  /** USER_HZ, the unit of the times in {@code /proc}. */
  public static final double TICKS_PER_SECOND = 100;

  // Indices among the fields that follow the command's name.
  private static final int USER_TIME = 11;
  private static final int SYSTEM_TIME = 12;
  private static final int CHILDRENS_SYSTEM_TIME = 14;

  private ProcessStatistics() {}

  /** Of all its threads. */
  public static double cpuSeconds(int pid) {
    return cpuSecondsIn("proc/" + pid + "/stat", SYSTEM_TIME);
  }

  /** Zero for a thread of another process. */
  public static double threadCpuSeconds(int pid, int thread) {
    return cpuSecondsIn("proc/" + pid + "/task/" + thread + "/stat", SYSTEM_TIME);
  }

  /** With the children that it has waited for. */
  public static double cpuSecondsWithChildren(int pid) {
    return cpuSecondsIn("proc/" + pid + "/stat", CHILDRENS_SYSTEM_TIME);
  }

  /** How long a thread has been ready to run without a CPU; 0 where the kernel keeps no count. */
  public static double cpuWaitSeconds(int pid, int thread) {
    String[] nanos = ProcFiles.of(pid).read("task/" + thread + "/schedstat").split(" ", -1);
    return nanos.length < 2 ? 0 : Long.parseLong(nanos[1]) / 1e9;
  }

  public static long residentBytes(int pid) {
    return bytes(pid, "VmRSS");
  }

  /** The most memory that it has had resident. */
  public static long peakBytes(int pid) {
    return bytes(pid, "VmHWM");
  }

  private static double cpuSecondsIn(String file, int lastField) {
    return Sysroot.LIVE
        .read(file)
        .map(stat -> stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1))
        .filter(fields -> fields.length > lastField)
        .map(
            fields ->
                Arrays.stream(fields, USER_TIME, lastField + 1).mapToLong(Long::parseLong).sum())
        .map(ticks -> ticks / TICKS_PER_SECOND)
        .orElse(0.0);
  }

  private static long bytes(int pid, String field) {
    return Long.parseLong(ProcFiles.of(pid).status(field).orElse("0").replace(" kB", "")) << 10;
  }
}
