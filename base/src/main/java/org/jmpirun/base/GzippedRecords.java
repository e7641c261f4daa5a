package org.jmpirun.base;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** {@link RecordCodec}'s bytes, compressed and under a checksum. */
public final class GzippedRecords {
  /** Far above the largest, which is a map of a million ranks in no order. */
  static final int MOST_BYTES = 64 << 20;

  private GzippedRecords() {}

  public static <T> byte[] encode(Class<T> type, T value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(RecordCodec.encode(type, value));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Empty if the bytes are damaged. */
  public static <T> Optional<T> decode(Class<T> type, byte[] bytes) {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      return Optional.of(RecordCodec.decode(type, in.readNBytes(MOST_BYTES)));
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }
}
