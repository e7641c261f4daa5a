package org.jmpirun.gpu.compiler;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Keeps the kernel cache within its size by deleting what has gone unused longest. A file's time of
 * modification is its last use. Other jobs work in the folder too, so no step here has to succeed.
 */
final class CacheEviction {
  static final long MOST_BYTES = 256 << 20;

  /** A smaller file counts as this much, which bounds the number of files too. */
  static final long LEAST_FILE_BYTES = 64 << 10;

  /** Entries, and what a killed job leaves of them. The user may keep other files in the folder. */
  private static final Pattern OURS = Pattern.compile("[0-9a-f]{64}(\\.lock|\\d*\\.draft)?");

  /** Spares a shared file system from a write by every rank. */
  private static final Duration PRECISION = Duration.ofMinutes(1);

  private record Use(File file, long time, long bytes) {}

  private CacheEviction() {}

  /** Notes that the entry is needed until then. */
  static void markUsed(Path entry, Instant until) {
    if (entry.toFile().lastModified() < until.minus(PRECISION).toEpochMilli()) {
      var _ = entry.toFile().setLastModified(until.toEpochMilli());
    }
  }

  /** Deletes from the folder of a new entry, but never that one. */
  static void makeRoomFor(Path entry) {
    File added = entry.toFile();
    File[] others =
        added
            .getParentFile()
            .listFiles(file -> OURS.matcher(file.getName()).matches() && !file.equals(added));
    List<Use> newestFirst =
        Arrays.stream(Objects.requireNonNullElse(others, new File[0]))
            .map(file -> new Use(file, file.lastModified(), bytes(file)))
            .sorted(Comparator.comparingLong(Use::time).reversed())
            .toList();
    long total = bytes(added);
    for (Use use : newestFirst) {
      total += use.bytes();
      if (total > MOST_BYTES) {
        var _ = use.file().delete();
      }
    }
  }

  private static long bytes(File file) {
    return Math.max(LEAST_FILE_BYTES, file.length());
  }
}
