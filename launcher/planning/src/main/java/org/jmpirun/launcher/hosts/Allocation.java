package org.jmpirun.launcher.hosts;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The hosts that a job may use, each once, in order.
 *
 * @param source where the list came from, for the report
 * @param scheduler whose allocation the job runs in, if any
 * @param rankOrder the host index of each rank where a rank file fixes it; else empty
 * @param cpusPerTask the width that the scheduler gave each task
 */
public record Allocation(
    List<Host> hosts,
    String source,
    Optional<Scheduler> scheduler,
    List<Integer> rankOrder,
    OptionalInt cpusPerTask) {

  /** The batch systems that we know. */
  public enum Scheduler {
    LSF,
    SLURM,
    PBS,
    GRID_ENGINE
  }
}
