package org.jmpirun.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;

/**
 * What a short-lived program printed, and how it ended.
 *
 * @param exitCode empty if it was killed at the time limit
 */
public record TimedRun(String out, String err, OptionalInt exitCode) {
  private static final Duration DRAIN_INTERVAL = Duration.ofMillis(10);
  private static final int MAX_BYTES_KEPT = 16 << 20;

  /** Runs a program with no input. */
  public static TimedRun of(ProcessBuilder builder, Duration limit) throws IOException {
    return await(builder.redirectInput(new File("/dev/null")).start(), limit);
  }

  /** Never blocks in a read, since a process that the program left behind may hold its pipes. */
  static TimedRun await(Process process, Duration limit) throws IOException {
    long start = System.nanoTime();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    boolean ended = false;
    try {
      while (!ended && System.nanoTime() - start < limit.toNanos()) {
        ended = process.waitFor(DRAIN_INTERVAL);
        drain(process.getInputStream(), out);
        drain(process.getErrorStream(), err);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    } finally {
      List<ProcessHandle> descendants = ended ? List.of() : process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
    return new TimedRun(
        out.toString(UTF_8),
        err.toString(UTF_8),
        ended ? OptionalInt.of(process.exitValue()) : OptionalInt.empty());
  }

  public boolean succeeded() {
    return exitCode.equals(OptionalInt.of(0));
  }

  private static void drain(InputStream from, ByteArrayOutputStream to) throws IOException {
    byte[] bytes = from.readNBytes(from.available());
    if (to.size() < MAX_BYTES_KEPT) {
      to.writeBytes(bytes);
    }
  }
}
