package org.jmpirun.launcher.job.console;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.posix.ffi.Descriptor;

/**
 * Lets restarted ranks read the job's stdin from its start again. A file is rewound; of a pipe or a
 * terminal, what has been taken is kept.
 */
public final class StdinHistory {
  private static final int MOST_MEBIBYTES = 64;

  private final Optional<Descriptor> stdin;
  private final OptionalLong start;
  private final List<byte[]> pieces = new ArrayList<>();
  private long bytes;

  /** Without a descriptor, as for a job that is never restarted, it does nothing. */
  public StdinHistory(Optional<Descriptor> stdin) {
    this.stdin = stdin;
    start = stdin.isPresent() ? stdin.get().position() : OptionalLong.empty();
  }

  /** Whether all input must pass through the head, so that it can be kept. */
  public boolean keepsInput() {
    return stdin.isPresent() && start.isEmpty();
  }

  /** Throws a {@link Refusal} if there was too much to keep. */
  public void rewind() {
    if (isOverfull()) {
      throw Refusal.cannotLaunch(
          "the ranks have read over "
              + MOST_MEBIBYTES
              + " MiB from a pipe, which can't be read again. Give them a file instead, with <.");
    }
    start.ifPresent(position -> stdin.orElseThrow().moveTo(position));
  }

  /** An empty piece is the end of the input. */
  List<byte[]> pieces() {
    return List.copyOf(pieces);
  }

  /** Takes the bytes before the buffer's position, and leaves the buffer as it is. */
  void add(ByteBuffer taken) {
    if (keepsInput()) {
      bytes += taken.position();
      byte[] piece = new byte[taken.position()];
      taken.get(0, piece);
      pieces.add(piece);
      if (isOverfull()) {
        pieces.clear();
      }
    }
  }

  private boolean isOverfull() {
    return bytes > MOST_MEBIBYTES << 20;
  }
}
