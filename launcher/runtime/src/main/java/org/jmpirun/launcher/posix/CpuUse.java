package org.jmpirun.launcher.posix;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jmpirun.base.Sysroot;
import org.jmpirun.launcher.topology.CpuLists;

/**
 * What a job's processes and their CPUs have done so far. Two readings tell how much other
 * processes took from the job in between.
 *
 * @param jobSeconds on a CPU, with the children that have ended
 * @param waitSeconds ready to run but without a CPU
 * @param busySeconds of the job's CPUs, for whatever process
 */
public record CpuUse(double jobSeconds, double waitSeconds, double busySeconds) {
  /** Of the ranks and their descendants. This process, which carries their output, counts too. */
  public static CpuUse ofRanks(List<Integer> ranks) {
    List<Integer> pids = ranks.stream().flatMap(rank -> ProcessTree.from(rank).stream()).toList();
    Set<String> cpus = new HashSet<>();
    double job = ProcessStatistics.cpuSeconds((int) ProcessHandle.current().pid());
    double waited = 0;
    for (int pid : pids) {
      ProcFiles process = ProcFiles.of(pid);
      process
          .status("Cpus_allowed_list")
          .flatMap(CpuLists::parse)
          .ifPresent(list -> list.forEach(cpu -> cpus.add("cpu" + cpu)));
      job += ProcessStatistics.cpuSecondsWithChildren(pid);
      for (int thread : process.threads()) {
        waited += ProcessStatistics.cpuWaitSeconds(pid, thread);
      }
    }
    // A CPU's line starts with its name and its user, nice and system time.
    long busyTicks =
        Sysroot.LIVE
            .read("proc/stat")
            .orElse("")
            .lines()
            .map(line -> line.split(" ", 5))
            .filter(fields -> cpus.contains(fields[0]))
            .mapToLong(f -> Long.parseLong(f[1]) + Long.parseLong(f[2]) + Long.parseLong(f[3]))
            .sum();
    return new CpuUse(job, waited, busyTicks / ProcessStatistics.TICKS_PER_SECOND);
  }

  /** Waiting counts only as far as others ran, since a job's threads also wait for each other. */
  public double secondsLostSince(CpuUse earlier) {
    double others = busySeconds - earlier.busySeconds - (jobSeconds - earlier.jobSeconds);
    return Math.max(0, Math.min(waitSeconds - earlier.waitSeconds, others));
  }
}
