package org.jmpirun.base;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Keeps records that can be made again. A damaged or read-only cache only costs time: gzip's
 * checksum catches the damage that would still read as a record.
 */
public final class CacheFiles {
  private static final int MOST_BYTES = 16 << 20;

  private CacheFiles() {}

  public static <T> Optional<T> read(Path file, Class<T> type) {
    try (InputStream in = new GZIPInputStream(new FileInputStream(file.toFile()))) {
      return Optional.of(RecordCodec.decode(type, in.readNBytes(MOST_BYTES)));
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  public static <T> void write(Path file, Class<T> type, T value) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (OutputStream out = new GZIPOutputStream(bytes)) {
        out.write(RecordCodec.encode(type, value));
      }
      AtomicFiles.write(file, bytes.toByteArray());
    } catch (IOException readOnly) {
      // The next launch does the work again.
    }
  }
}
