package org.jmpirun.launcher.job;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Poller;
import org.jspecify.annotations.Nullable;

/** Reads this process's stdin no faster than the ranks take it. */
final class StdinForwarder implements AutoCloseable {
  private static final int PIECE_BYTES = 64 << 10;

  /** How often a job in the background looks whether it has the terminal again. */
  private static final int BACKGROUND_MILLIS = 200;

  private final Poller poller = new Poller();
  private final Set<AgentHandle> takers = new HashSet<>();
  private final Set<AgentHandle> awaited = new HashSet<>();
  private @Nullable Thread thread;
  private volatile boolean closed;

  StdinForwarder() throws IOException {}

  synchronized void addTaker(AgentHandle agent) {
    takers.add(agent);
  }

  synchronized void start() {
    if (!takers.isEmpty()) {
      thread = Threads.start("stdin", this::forward);
    }
  }

  /** A host has dealt with the latest piece; if it is not open, it wants no more. */
  synchronized void taken(AgentHandle agent, boolean open) {
    awaited.remove(agent);
    if (!open) {
      takers.remove(agent);
    }
    notifyAll();
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    poller.wake();
    if (thread != null) {
      Threads.join(thread);
    }
    poller.close();
  }

  private void forward() {
    ByteBuffer buffer = ByteBuffer.allocateDirect(PIECE_BYTES);
    while (!closed) {
      if (poller.await(List.of(Descriptor.STDIN), List.of(), Poller.FOREVER).isEmpty()) {
        continue;
      }
      if (Descriptor.STDIN.isTerminalOfAnotherJob()) {
        poller.await(List.of(), List.of(), BACKGROUND_MILLIS);
      } else if (!Descriptor.STDIN.read(buffer.clear())) {
        sendEnd();
        return;
      } else if (buffer.flip().hasRemaining() && !deliver(buffer)) {
        return;
      }
    }
  }

  private synchronized void sendEnd() {
    AgentHandle.sendAll(takers, new Order.Input(new byte[0]));
  }

  /** Returns whether any rank takes more. */
  private synchronized boolean deliver(ByteBuffer buffer) {
    byte[] piece = new byte[buffer.remaining()];
    buffer.get(piece);
    awaited.addAll(takers);
    AgentHandle.sendAll(takers, new Order.Input(piece));
    Threads.await(this, () -> closed || awaited.isEmpty(), Long.MAX_VALUE);
    return !takers.isEmpty();
  }
}
