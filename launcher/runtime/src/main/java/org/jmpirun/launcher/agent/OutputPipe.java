package org.jmpirun.launcher.agent;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.protocol.AgentEvent;

/** The agent's end of a rank's stdout or stderr. */
final class OutputPipe {
  /** The size for a pipe that has filled up. The kernel limits the sum over a user's pipes. */
  static final int BUSY_BYTES = 256 << 10;

  private static final int DEFAULT_BYTES = 64 << 10;

  /** C's stdio writes in multiples of this when its buffer is full, wherever the lines end. */
  private static final int STDIO_BLOCK = 1024;

  final Descriptor descriptor;
  private final RankId rank;
  private final AgentEvent.Stream stream;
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

  /** Returns false at the end of the stream. */
  boolean read(ByteBuffer buffer, Consumer<AgentEvent.Output> out) {
    if (!descriptor.read(buffer)) {
      return false;
    }
    // A terminal gives 4 KiB at a time, and a message for each would be slow.
    for (int had = 0; pseudoTerminal && buffer.position() > had && buffer.hasRemaining(); ) {
      had = buffer.position();
      descriptor.read(buffer);
    }
    if (buffer.position() == DEFAULT_BYTES && !enlarged) {
      enlarged = true;
      descriptor.resize(BUSY_BYTES);
    }
    cutByStdio = buffer.position() % STDIO_BLOCK == 0;
    // Much at a time is a long line on its way, and no prompt that has waited.
    boolean restartsWait = line.isEmpty() || buffer.position() >= STDIO_BLOCK;
    if (pass(line.add(buffer.flip()), out) || restartsWait) {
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

  void flush(Consumer<AgentEvent.Output> out) {
    pass(line.flush(), out);
  }

  private boolean pass(byte[] bytes, Consumer<AgentEvent.Output> out) {
    if (bytes.length > 0) {
      out.accept(new AgentEvent.Output(rank, stream, bytes));
    }
    return bytes.length > 0;
  }
}
