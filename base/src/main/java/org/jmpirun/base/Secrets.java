package org.jmpirun.base;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;

/** Makes words that other users can't guess. */
public final class Secrets {
  private Secrets() {}

  /** 128 random bits, in hexadecimal. */
  public static String create() {
    // SecureRandom reads the same device, after 18 ms of loading security providers.
    try (InputStream random = new FileInputStream("/dev/urandom")) {
      byte[] bits = new byte[16];
      random.readNBytes(bits, 0, bits.length);
      return HexFormat.of().formatHex(bits);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
