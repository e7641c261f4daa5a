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

  /** The most that one read of a terminal gives. */
  private static final int TERMINAL_BYTES = 4095;

  /** C's stdio writes in multiples of this when its buffer is full, wherever the lines end. */
  private static final int STDIO_BLOCK = 1024;

  final Descriptor descriptor;
  final RankId rank;
  final AgentEvent.Stream stream;
  private final boolean pseudoTerminal;
  private final LineBuffer line = new LineBuffer();
  private long heldSinceNanos;
  private long busyBytes;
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
   * @param gathers whether each piece passed on costs more than waiting for a terminal's next one
   * @return false at the end of the stream, which leaves the unfinished line to {@link #flush}
   */
  boolean read(ByteBuffer buffer, int most, boolean gathers) {
    int start = line.resume(buffer).position();
    if (!descriptor.read(buffer.limit(start + most))) {
      return false;
    }
    // The kernel refills a busy terminal while others are read. A pause is read up to, though.
    boolean busy = !gathers && buffer.position() - start >= TERMINAL_BYTES;
    for (int had = start;
        pseudoTerminal && !busy && buffer.position() > had && buffer.hasRemaining(); ) {
      had = buffer.position();
      descriptor.read(buffer);
    }
    int count = buffer.position() - start;
    if (count == DEFAULT_BYTES && !enlarged) {
      enlarged = true;
      descriptor.resize(BUSY_BYTES);
    }
    cutByStdio = (busyBytes + count) % STDIO_BLOCK == 0;
    busyBytes = pseudoTerminal && busy ? busyBytes + count : 0;
    // Much at a time is a long line on its way, and no prompt that has waited.
    boolean restartsWait = line.length() == 0 || count >= STDIO_BLOCK;
    if (line.wholeLines(buffer).hasRemaining() || restartsWait) {
      heldSinceNanos = System.nanoTime();
    }
    return true;
  }

  /** Whether an unfinished line may be a prompt, which the user must see. */
  boolean holdsPrompt() {
    // On a terminal, stdio's blocks count from the line's start.
    return line.length() % STDIO_BLOCK != 0 && !cutByStdio;
  }

  long heldSinceNanos() {
    return heldSinceNanos;
  }

  /** Leaves the unfinished line in the buffer. */
  void flush(ByteBuffer buffer) {
    line.flush(buffer);
  }
}
