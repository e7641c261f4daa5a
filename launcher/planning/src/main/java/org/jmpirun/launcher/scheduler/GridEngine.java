package org.jmpirun.launcher.scheduler;

import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.hosts.HostListSyntax;
import org.jmpirun.launcher.hosts.HostTally;

/** Sun Grid Engine and its descendants. */
final class GridEngine implements Scheduler {
  @Override
  public List<String> names() {
    return List.of("sge");
  }

  @Override
  public Optional<Allocation> allocation(JobEnvironment job) {
    return job.allocationInFile(this, "PE_HOSTFILE", GridEngine::addHosts);
  }

  /** A line is {@code host slots queue processors}. */
  private static void addHosts(SchedulerFile file, HostTally tally) {
    file.eachLine(
        "a host name and its slot count",
        words ->
            tally.add(
                words.getFirst(),
                HostListSyntax.number(SchedulerFile.second(words), "slot count")));
  }
}
