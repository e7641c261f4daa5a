package org.jmpirun.base;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * Tells a resource that has run out from a bug. That can happen at any allocation, so it is
 * recognized where exceptions end up, and not where they are thrown.
 */
public final class Exhaustion {
  /** By the C library's words, which Java passes on in place of errno. */
  private static final Map<String, String> CURES =
      Map.of(
          "No space left on device",
              "Free space or inodes there (df, df -i), or name another folder in TMPDIR.",
          "Disk quota exceeded", "Free space there, or name another folder in TMPDIR.",
          "File too large", "Raise ulimit -f.",
          "Too many open files", "Raise ulimit -n.",
          "Resource temporarily unavailable", "Raise ulimit -u, or the cgroup's pids.max.");

  private Exhaustion() {}

  /** The cause and the cure, if a resource is what failed. */
  public static Optional<String> explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof OutOfMemoryError) {
        return Optional.of(
            message.contains("native thread")
                ? "cannot start another thread. Raise ulimit -u, or the cgroup's pids.max."
                : "jmpirun ran out of memory. It takes up to a quarter of the host's or the"
                    + " cgroup's, and less under ulimit -v or -d.");
      }
      if (cause instanceof IOException io && cureFor(io).isPresent()) {
        return cureFor(io).map(cure -> message + ". " + cure);
      }
    }
    return Optional.empty();
  }

  /** Why a thread died, as a clause with no full stop. */
  public static String ofThread(String thread, Throwable failure) {
    return explain(failure)
        .map(sentences -> sentences.substring(0, sentences.length() - 1))
        .orElse(thread + " failed with " + failure);
  }

  public static Optional<String> cureFor(IOException failure) {
    String reason = IoFailures.reason(failure);
    return CURES.keySet().stream().filter(reason::contains).findAny().map(CURES::get);
  }
}
