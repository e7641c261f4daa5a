package org.jmpirun.launcher.scheduler;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Kubeflow's MPI Operator. It names its host file and ssh's arguments in the variables of other
 * launchers, which are read as the user's own, and its workers run sshd.
 */
final class MpiOperator implements Scheduler {
  private static final String ROLE = "K_MPI_JOB_ROLE";

  @Override
  public List<String> names() {
    return List.of();
  }

  @Override
  public boolean isJob(Map<String, String> environment) {
    return environment.containsKey(ROLE);
  }

  @Override
  public Optional<Allocation> allocation(JobEnvironment job) {
    return Optional.empty();
  }

  /** The operator's host file has the same count. */
  @Override
  public boolean setsForOtherLaunchers(String variable, Map<String, String> environment) {
    return variable.equals("OMPI_MCA_orte_set_default_slots");
  }

  /** The operator empties NVIDIA's variables in the launcher's pod, to keep it off the GPUs. */
  @Override
  public boolean isHostSpecific(String variable) {
    return variable.equals(ROLE) || variable.equals("NVIDIA_DRIVER_CAPABILITIES");
  }
}
