package org.jmpirun.launcher.scheduler;

import java.util.List;
import java.util.Optional;

/** OpenPBS, PBS Professional and Torque. */
final class Pbs implements Scheduler {
  @Override
  public List<String> names() {
    return List.of("pbs", "pbsdsh");
  }

  @Override
  public Optional<Allocation> allocation(JobEnvironment job) {
    return job.allocationInFile(this, "PBS_NODEFILE", SchedulerFile::addSlotPerLine);
  }
}
