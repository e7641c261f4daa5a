package org.jmpirun.launcher.agent;

import java.nio.ByteBuffer;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.protocol.AgentEvent;

/** The agent's end of a rank's stdout or stderr. */
final class OutputPipe {
  /** The size for a pipe that has filled up. The kernel limits the sum over a user's pipes. */
  static final int BUSY_BYTES = 256 << 10;

  /** Room for an unfinished line and a read. */
  static final int BUFFER_BYTES = LineBuffer.LONGEST_LINE + BUSY_BYTES;

  private static final int DEFAULT_BYTES = 64 << 10;

  /** C's stdio writes in multiples of this when its buffer is full, wherever the lines end. */
  private static final int STDIO_BLOCK = 1024;

  final Descriptor descriptor;
  final RankId rank;
  final AgentEvent.Stream stream;
  private final boolean pseudoTerminal;
  private final LineBuffer line = new LineBuffer();
  private long heldSinceNanos;
  private boolean cutByStdio;
  private boolean enlarged;

  OutputPipe(RankId rank, AgentEvent.Stream stream, Descriptor descriptor) {
    this.rank = rank;
    this.stream = stream;
    this.descriptor = descriptor.nonBlocking();
    pseudoTerminal = descriptor.isTerminal();
  }

  /**
   * Reads up to so many bytes, and leaves in the buffer those that can be passed on.
   *
   * @return false at the end of the stream, which leaves the unfinished line to {@link #flush}
   */
  boolean read(ByteBuffer buffer, int most) {
    int start = line.resume(buffer).position();
    if (!descriptor.read(buffer.limit(start + most))) {
      return false;
    }
    // A terminal gives 4 KiB at a time, and a message or a write for each would be slow.
    for (int had = start; pseudoTerminal && buffer.position() > had && buffer.hasRemaining(); ) {
      had = buffer.position();
      descriptor.read(buffer);
    }
    int count = buffer.position() - start;
    if (count == DEFAULT_BYTES && !enlarged) {
      enlarged = true;
      descriptor.resize(BUSY_BYTES);
    }
    cutByStdio = count % STDIO_BLOCK == 0;
    // Much at a time is a long line on its way, and no prompt that has waited.
    boolean restartsWait = line.isEmpty() || count >= STDIO_BLOCK;
    if (line.wholeLines(buffer).hasRemaining() || restartsWait) {
      heldSinceNanos = System.nanoTime();
    }
    return true;
  }

  /** Whether an unfinished line may be a prompt, which the user must see. */
  boolean holdsPrompt() {
    return !line.isEmpty() && !cutByStdio;
  }

  long heldSinceNanos() {
    return heldSinceNanos;
  }

  /** Leaves the unfinished line in the buffer. */
  void flush(ByteBuffer buffer) {
    line.flush(buffer);
  }
}
