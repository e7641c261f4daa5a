package org.jmpirun.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** Reads the text files that users write. */
public final class UserText {
  private UserText() {}

  /**
   * Returns the file's text without byte order marks. Split it with {@link String#lines}, which
   * takes every kind of line end.
   *
   * @param kind what messages call the file, such as "host file"
   * @throws Refusal if the file is unreadable, larger than the limit, or not text
   */
  public static String read(Path file, String kind, int limitMebibytes) {
    return read(file, kind, limitMebibytes, bytes -> new String(bytes, UTF_8));
  }

  /** The same as {@link RawText}, for a file of arguments, which must arrive byte for byte. */
  public static String readRaw(Path file, String kind, int limitMebibytes) {
    return read(file, kind, limitMebibytes, RawText::decode);
  }

  private static String read(
      Path file, String kind, int limitMebibytes, Function<byte[], String> decoder) {
    int limit = limitMebibytes << 20;
    String subject = kind + " " + file;
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(limit + 1);
    } catch (IOException e) {
      throw Refusal.badInput(
          "cannot read " + subject + ": " + IoFailures.reason(e) + ". Check the path.");
    }
    if (bytes.length > limit) {
      throw Refusal.badInput(
          subject + " is larger than the limit of " + limitMebibytes + " MiB. Check the path.");
    }
    String text = decoder.apply(bytes);
    if (text.indexOf('\0') >= 0) {
      throw Refusal.badInput(subject + " is binary or UTF-16, not text. Save it as UTF-8.");
    }
    return text.replace("\uFEFF", "");
  }
}
