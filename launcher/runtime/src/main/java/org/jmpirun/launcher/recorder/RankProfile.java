package org.jmpirun.launcher.recorder;

import java.util.Map;

/**
 * Where a rank's time went.
 *
 * @param complete whether it came to the end of MPI_Finalize
 * @param seconds from the return of MPI_Init to the call of MPI_Finalize, or to the rank's end
 * @param mpiSeconds the part of that with at least one thread in MPI
 * @param usage from the start of the process; its wait for a CPU, only within {@code seconds}
 * @param calls by name, without MPI_Init and MPI_Finalize
 */
public record RankProfile(
    int rank,
    boolean complete,
    double seconds,
    double mpiSeconds,
    double initSeconds,
    double finalizeSeconds,
    ProcessUsage usage,
    Map<String, CallTotals> calls,
    PeerBytes sent) {

  public double computeSeconds() {
    return seconds - mpiSeconds;
  }
}
