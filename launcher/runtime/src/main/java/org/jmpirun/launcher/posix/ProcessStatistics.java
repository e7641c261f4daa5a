package org.jmpirun.launcher.posix;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.Sysroot;

/** What {@code /proc} says that a process has used. For one that is gone, all figures are 0. */
public final class ProcessStatistics {
  /** USER_HZ, the unit of the times in {@code /proc}. */
  public static final double TICKS_PER_SECOND = 100;

  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  // Indices among the fields that follow the command's name.
  private static final int USER_TIME = 11;
  private static final int SYSTEM_TIME = 12;

  private ProcessStatistics() {}

  /** Of all its threads. */
  public static double cpuSeconds(int pid) {
    return Sysroot.LIVE
        .read("proc/" + pid + "/stat")
        .map(stat -> stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1))
        .filter(fields -> fields.length > SYSTEM_TIME)
        .map(fields -> Long.parseLong(fields[USER_TIME]) + Long.parseLong(fields[SYSTEM_TIME]))
        .map(ticks -> ticks / TICKS_PER_SECOND)
        .orElse(0.0);
  }

  /** The most memory that it has had resident. */
  public static long peakBytes(int pid) {
    Matcher peak = PEAK.matcher(Sysroot.LIVE.read("proc/" + pid + "/status").orElse(""));
    return peak.find() ? Long.parseLong(peak.group(1)) << 10 : 0;
  }
}
