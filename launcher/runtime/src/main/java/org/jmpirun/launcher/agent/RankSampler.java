package org.jmpirun.launcher.agent;

import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ProcFiles;
import org.jmpirun.launcher.posix.ProcessStatistics;
import org.jmpirun.launcher.posix.ProcessTree;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.recorder.PresentCall;
import org.jmpirun.launcher.recorder.RankActivity;

/** Looks at a running rank through {@code /proc} and, where there is one, the recorder. */
final class RankSampler {
  private RankSampler() {}

  static RankSample sample(RankId rank, int pid, boolean joined, Optional<RankActivity> activity) {
    boolean stopped = false;
    double cpuSeconds = 0;
    double inMpi = 0;
    long memoryBytes = 0;
    for (int member : ProcessTree.from(pid)) {
      stopped |= Character.toUpperCase(ProcFiles.of(member).state()) == 'T';
      // Else work done by short-lived children would look like a hang.
      cpuSeconds += ProcessStatistics.cpuSecondsWithChildren(member);
      memoryBytes += ProcessStatistics.residentBytes(member);
      for (PresentCall call : activity.map(RankActivity::calls).orElse(List.of())) {
        inMpi += ProcessStatistics.threadCpuSeconds(member, call.thread());
      }
    }
    return new RankSample(rank, pid, stopped, cpuSeconds, inMpi, memoryBytes, joined, activity);
  }
}
