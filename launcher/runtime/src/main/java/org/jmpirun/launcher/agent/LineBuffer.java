package org.jmpirun.launcher.agent;

import java.nio.ByteBuffer;

/** Holds back the unfinished last line of a stream, so that ranks' lines don't mix. */
final class LineBuffer {
  /** Longer lines are passed on in pieces. */
  static final int LONGEST_LINE = 1 << 20;

  private static final byte[] NOTHING = {};

  private byte[] held = NOTHING;

  /** Starts the buffer with the unfinished line, so that a read continues it in place. */
  ByteBuffer resume(ByteBuffer buffer) {
    return buffer.clear().put(held);
  }

  /**
   * Takes the resumed buffer after a read. Holds its unfinished line, and leaves in it the bytes
   * that can be passed on.
   */
  ByteBuffer wholeLines(ByteBuffer buffer) {
    int length = buffer.position();
    int end = length;
    while (end > held.length && buffer.get(end - 1) != '\n') {
      end--;
    }
    if (end == held.length) {
      end = length > LONGEST_LINE ? length : 0;
    }
    held = new byte[length - end];
    return buffer.get(end, held).position(end).flip();
  }

  /** Leaves the unfinished line in the buffer, and holds it no longer. */
  ByteBuffer flush(ByteBuffer buffer) {
    resume(buffer).flip();
    held = NOTHING;
    return buffer;
  }

  int length() {
    return held.length;
  }
}
