package org.jmpirun.ranktools.links;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Measures how long the calling thread is ready to run but has no CPU. */
final class CpuWait {
  private final long startNanos = System.nanoTime();
  private final long waitedAtStart = waitedNanos();

  /** From 0 to 1, since this object was made. */
  double share() {
    return (double) (waitedNanos() - waitedAtStart) / (System.nanoTime() - startNanos);
  }

  /** The file holds the time on a CPU, the time in a run queue, and a count of turns. */
  private static long waitedNanos() {
    try {
      return Long.parseLong(
          Files.readString(Path.of("/proc/thread-self/schedstat")).split(" ", 3)[1]);
    } catch (IOException kernelKeepsNoFigures) {
      return 0;
    }
  }
}
