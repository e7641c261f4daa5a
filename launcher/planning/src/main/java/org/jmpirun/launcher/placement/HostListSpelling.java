package org.jmpirun.launcher.placement;

/** How the user named the hosts, which decides how many ranks a host without a count takes. */
public enum HostListSpelling {
  /** {@code -hosts}, {@code -f} and all else that Open MPI has no word for. */
  HOSTS,
  /** {@code --hostfile}, and Open MPI's default and added files. */
  HOST_FILE,
  /** {@code -machinefile}, which Intel MPI reads as MPICH reads any list. */
  MACHINE_FILE
}
