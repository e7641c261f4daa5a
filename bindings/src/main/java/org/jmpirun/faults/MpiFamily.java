package org.jmpirun.faults;

/** Libraries that share their faults. MPICH's derivatives, Intel's apart, count as MPICH. */
public enum MpiFamily {
  OPEN_MPI("Open MPI"),
  MPICH("MPICH"),
  INTEL("Intel MPI");

  private final String title;

  MpiFamily(String title) {
    this.title = title;
  }

  /** Its name in messages. */
  public String title() {
    return title;
  }
}
