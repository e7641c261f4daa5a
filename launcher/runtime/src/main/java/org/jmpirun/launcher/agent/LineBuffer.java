package org.jmpirun.launcher.agent;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Holds back the unfinished last line of a stream, so that ranks' lines don't mix. */
final class LineBuffer {
  /** Longer lines are passed on in pieces. */
  static final int LONGEST_LINE = 1 << 20;

  private static final byte[] NOTHING = {};

  private byte[] held = NOTHING;

  /** Takes all of the buffer's bytes, and returns those that can be passed on. */
  byte[] add(ByteBuffer bytes) {
    int end = bytes.limit();
    while (end > bytes.position() && bytes.get(end - 1) != '\n') {
      end--;
    }
    byte[] lines = NOTHING;
    if (end > bytes.position()) {
      hold(bytes, end - bytes.position());
      lines = flush();
    }
    hold(bytes, bytes.remaining());
    return held.length > LONGEST_LINE && lines.length == 0 ? flush() : lines;
  }

  boolean isEmpty() {
    return held.length == 0;
  }

  byte[] flush() {
    byte[] bytes = held;
    held = NOTHING;
    return bytes;
  }

  private void hold(ByteBuffer bytes, int count) {
    int start = held.length;
    held = Arrays.copyOf(held, start + count);
    bytes.get(held, start, count);
  }
}
