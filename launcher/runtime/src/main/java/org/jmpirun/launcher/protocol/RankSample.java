package org.jmpirun.launcher.protocol;

import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.recorder.PresentCall;
import org.jmpirun.launcher.recorder.RankActivity;

/**
 * A running rank at one moment. The figures cover its whole process tree.
 *
 * @param stopped whether a signal or a debugger holds one of its processes
 * @param mpiThreadsCpuSeconds the part of the CPU time that belongs to the threads now in MPI
 * @param joined whether it has reached the wire-up in MPI_Init
 * @param activity empty without the recorder
 */
public record RankSample(
    RankId rank,
    int pid,
    boolean stopped,
    double cpuSeconds,
    double mpiThreadsCpuSeconds,
    long memoryBytes,
    boolean joined,
    Optional<RankActivity> activity) {

  public List<PresentCall> calls() {
    return activity.map(RankActivity::calls).orElse(List.of());
  }
}
