package org.jmpirun.base;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps records that can be made again. A damaged or read-only cache only costs time. */
public final class CacheFiles {
  private CacheFiles() {}

  public static <T> Optional<T> read(Path file, Class<T> type) {
    try (InputStream in = Files.newInputStream(file)) {
      return GzippedRecords.decode(type, in.readNBytes(GzippedRecords.MOST_BYTES));
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  public static <T> void write(Path file, Class<T> type, T value) {
    try {
      AtomicFiles.write(file, GzippedRecords.encode(type, value));
    } catch (IOException readOnly) {
      // The next launch does the work again.
    }
  }
}
