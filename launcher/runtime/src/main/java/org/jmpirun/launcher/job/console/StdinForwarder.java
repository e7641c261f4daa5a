package org.jmpirun.launcher.job.console;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.job.model.Agents;
import org.jmpirun.launcher.job.model.SendWindow;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Poller;
import org.jmpirun.launcher.protocol.Order;
import org.jspecify.annotations.Nullable;

/**
 * Reads the job's stdin no faster than the ranks take it. If it is a file, what no rank has read is
 * given back at the end.
 */
public final class StdinForwarder implements AutoCloseable {
  private static final int PIECE_BYTES = 64 << 10;

  /** How often a job in the background looks whether it has the terminal again. */
  private static final int BACKGROUND_MILLIS = 200;

  private final Poller poller = new Poller();
  private final SendWindow window;
  private final BitSet readers;
  private @Nullable Thread thread;
  private @Nullable Descriptor source;
  private volatile boolean closed;
  private long forwarded;
  private long readByRanks;

  /** The readers are the hosts with a rank that reads stdin. */
  public StdinForwarder(Agents agents, BitSet readers) throws IOException {
    this.readers = readers;
    window = new SendWindow(agents);
  }

  public void start(Descriptor stdin, ThreadOwner threads) {
    if (!readers.isEmpty()) {
      source = stdin;
      thread = threads.startThread("stdin", () -> forward(stdin));
    }
  }

  /** A host has dealt with the latest piece; if it is not open, it wants no more. */
  public void taken(int host, boolean open) {
    if (open) {
      window.acknowledged(host, 1);
    } else {
      window.drop(host);
    }
  }

  /** Some rank has read this many bytes in all. */
  public void read(long bytes) {
    readByRanks = Math.max(readByRanks, bytes);
  }

  @Override
  public void close() {
    closed = true;
    window.dropAll();
    poller.wake();
    if (thread != null && source != null) {
      Threads.join(thread);
      source.rewind(forwarded - readByRanks);
    }
    poller.close();
  }

  private void forward(Descriptor stdin) {
    ByteBuffer buffer = ByteBuffer.allocateDirect(PIECE_BYTES);
    while (!closed && window.awaitAtMost(readers, 0)) {
      if (poller.await(List.of(stdin), List.of(), Poller.FOREVER).isEmpty()) {
        continue;
      }
      if (stdin.isTerminalOfAnotherJob()) {
        poller.await(List.of(), List.of(), BACKGROUND_MILLIS);
      } else if (!stdin.read(buffer.clear())) {
        window.send(readers, new Order.Input(new byte[0]), 1);
        return;
      } else if (buffer.flip().hasRemaining()) {
        byte[] piece = new byte[buffer.remaining()];
        buffer.get(piece);
        forwarded += piece.length;
        window.send(readers, new Order.Input(piece), 1);
      }
    }
  }
}
