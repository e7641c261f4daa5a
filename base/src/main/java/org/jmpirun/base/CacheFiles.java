package org.jmpirun.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps records that can be made again. A damaged or read-only cache only costs time. */
public final class CacheFiles {
  private CacheFiles() {}

  public static <T> Optional<T> read(Path file, Class<T> type) {
    try {
      return Optional.of(RecordCodec.decode(type, Files.readAllBytes(file)));
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  public static <T> void write(Path file, Class<T> type, T value) {
    try {
      AtomicFiles.write(file, RecordCodec.encode(type, value));
    } catch (IOException readOnly) {
      // The next launch does the work again.
    }
  }
}
