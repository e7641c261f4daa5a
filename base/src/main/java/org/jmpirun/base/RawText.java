package org.jmpirun.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Carries arguments and variables, which are any bytes, through strings unchanged. A byte that is
 * not UTF-8 becomes a lone low surrogate, which no valid UTF-8 yields.
 */
public final class RawText {
  private static final int ESCAPE = 0xDC00;

  private RawText() {}

  public static String decode(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPE | Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  public static byte[] encode(String text) {
    byte[] plain = text.getBytes(UTF_8);
    if (new String(plain, UTF_8).equals(text)) {
      return plain;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream(text.length());
    int pending = 0;
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if ((text.codePointAt(i) & ~0xFF) == ESCAPE) {
        out.writeBytes(text.substring(pending, i).getBytes(UTF_8));
        out.write(text.charAt(i));
        pending = i + 1;
      }
    }
    out.writeBytes(text.substring(pending).getBytes(UTF_8));
    return out.toByteArray();
  }
}
