package org.jmpirun.launcher.job.console;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jmpirun.base.RawText;

/** A stdout or stderr that the ranks' output and our own messages share. */
public final class ConsoleStream {
  /** Writes all of a direct buffer, however long that takes. */
  interface ByteSink {
    void write(ByteBuffer bytes) throws IOException;
  }

  private final ByteSink sink;
  private boolean withinLine;

  ConsoleStream(ByteSink sink) {
    this.sink = sink;
  }

  synchronized void write(ByteBuffer bytes) throws IOException {
    if (bytes.hasRemaining()) {
      withinLine = bytes.get(bytes.limit() - 1) != '\n';
      sink.write(bytes);
    }
  }

  /** Writes more than the empty buffer holds, and lets no other thread's lines come between. */
  synchronized void writeThrough(ByteBuffer buffer, byte[] bytes) throws IOException {
    for (int start = 0; start < bytes.length; start += buffer.capacity()) {
      write(buffer.put(bytes, start, Math.min(buffer.capacity(), bytes.length - start)).flip());
      buffer.clear();
    }
  }

  /** Starts on a new line, even where a rank has left one unfinished. */
  public synchronized void writeMessage(String text) throws IOException {
    byte[] bytes = RawText.encode(withinLine ? "\n" + text : text);
    write(ByteBuffer.allocateDirect(bytes.length).put(bytes).flip());
  }
}
