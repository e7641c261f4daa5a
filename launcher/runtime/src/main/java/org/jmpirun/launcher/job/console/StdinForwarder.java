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
 * Reads the job's stdin no faster than the ranks take it, and leaves what no rank has read for the
 * next command. A file is rewound at the end. A pipe can't be, so a piece is first sent as a copy,
 * and taken out of the pipe once the rank has read it.
 */
public final class StdinForwarder implements AutoCloseable {
  private static final int PIECE_BYTES = 64 << 10;

  /** A rank that has read this much gets the rest of a pipe without the wait for each piece. */
  private static final int BULK_BYTES = 1 << 20;

  /** How often a job in the background looks whether it has the terminal again. */
  private static final int BACKGROUND_MILLIS = 200;

  private final Poller poller = new Poller();
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(PIECE_BYTES);
  private final SendWindow window;
  private final BitSet readers;
  private final StdinHistory history;
  private @Nullable Thread thread;
  private @Nullable Descriptor source;
  private volatile boolean closed;
  private long forwarded;
  private long readByRanks;

  /** How many of the forwarded bytes are still in the pipe. */
  private int peeked;

  /** The readers are the hosts with a rank that reads stdin. */
  public StdinForwarder(Agents agents, BitSet readers, StdinHistory history) throws IOException {
    this.history = history;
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
      discard(source, readByRanks - (forwarded - peeked));
      source.rewind(forwarded - readByRanks);
    }
    poller.close();
  }

  private void forward(Descriptor stdin) {
    for (byte[] piece : history.pieces()) {
      if (!window.awaitAtMost(readers, 0)) {
        return;
      }
      send(piece);
      if (piece.length == 0) {
        return;
      }
    }
    while (!closed && window.awaitAtMost(readers, 0)) {
      discard(stdin, peeked);
      peeked = 0;
      if (poller.await(List.of(stdin), List.of(), Poller.FOREVER).isEmpty()) {
        continue;
      }
      if (stdin.isTerminalOfAnotherJob()) {
        poller.await(List.of(), List.of(), BACKGROUND_MILLIS);
      } else if (forwarded < BULK_BYTES
          && readers.cardinality() == 1
          && stdin.peek(buffer.clear())) {
        peeked = buffer.position();
        sendBuffer();
      } else if (!stdin.read(buffer.clear())) {
        history.add(buffer);
        sendBuffer();
        return;
      } else if (buffer.position() > 0) {
        history.add(buffer);
        sendBuffer();
      }
    }
  }

  private void sendBuffer() {
    byte[] piece = new byte[buffer.flip().remaining()];
    buffer.get(piece);
    send(piece);
  }

  private void send(byte[] piece) {
    forwarded += piece.length;
    window.send(readers, new Order.Input(piece, peeked > 0), 1);
  }

  /** Takes peeked bytes out of the pipe. It must not block if another process got there first. */
  private void discard(Descriptor stdin, long bytes) {
    if (peeked > 0 && bytes > 0) {
      stdin.read(buffer.clear().limit(Math.clamp(bytes, 0, stdin.unreadBytes())));
      if (buffer.position() > 0) {
        history.add(buffer);
      }
    }
  }
}
