package org.jmpirun.launcher.scheduler;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.launcher.hosts.Host;

/**
 * The hosts that a job may use, each once, in order.
 *
 * @param source where the list came from, for the report
 * @param scheduler whose allocation the job runs in, if any
 * @param rankOrder the host index of each rank where a rank file fixes it; else empty
 * @param cpusPerTask the width that the scheduler gave each task
 * @param listOrder the host index of each slot in the order of the user's list; a bare host counts
 *     as one
 */
public record Allocation(
    List<Host> hosts,
    String source,
    Optional<Scheduler> scheduler,
    List<Integer> rankOrder,
    OptionalInt cpusPerTask,
    List<Integer> listOrder) {
  /** For hosts that come from no list of the user's. */
  public Allocation(
      List<Host> hosts,
      String source,
      Optional<Scheduler> scheduler,
      List<Integer> rankOrder,
      OptionalInt cpusPerTask) {
    this(hosts, source, scheduler, rankOrder, cpusPerTask, List.of());
  }

  /** The same, with other counts of slots. */
  public Allocation withHosts(List<Host> recounted) {
    return new Allocation(
        List.copyOf(recounted), source, scheduler, rankOrder, cpusPerTask, listOrder);
  }
}
