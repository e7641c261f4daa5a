package org.jmpirun.bench.support;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.jmpirun.base.Sysroot;

/** A command that has run to success: its wall time, and what its own process used. */
public record MeasuredRun(
    double seconds, double cpuSeconds, long peakMegabytes, long writtenBytes) {
  private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(20);

  public static MeasuredRun of(ProcessBuilder command) throws IOException, InterruptedException {
    return of(command, _ -> {});
  }

  /** The observer gets the process as soon as it has started, and must not wait. */
  public static MeasuredRun of(ProcessBuilder command, Consumer<Process> observer)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    process.getOutputStream().close();
    observer.accept(process);
    long peak = 0;
    long written = 0;
    Duration cpu = Duration.ZERO;
    while (!process.waitFor(SAMPLE_INTERVAL)) {
      peak = Math.max(peak, peakMegabytes(process.pid()));
      written = Math.max(written, counter(process.pid(), "io", "wchar:"));
      cpu = process.info().totalCpuDuration().orElse(cpu);
    }
    if (process.exitValue() != 0) {
      throw new IOException(command.command().getFirst() + " exited with " + process.exitValue());
    }
    return new MeasuredRun((System.nanoTime() - start) / 1e9, cpu.toMillis() / 1e3, peak, written);
  }

  /** The most memory that a living process has had resident; 0 once it has ended. */
  public static long peakMegabytes(long pid) {
    return counter(pid, "status", "VmHWM:") * 1024 / 1_000_000;
  }

  private static long counter(long pid, String file, String label) {
    return Sysroot.LIVE
        .field("proc/" + pid + "/" + file, label)
        .map(value -> Long.parseLong(value.replaceAll("\\D", "")))
        .orElse(0L);
  }
}
