package org.jmpirun.launcher.transport;

import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jmpirun.base.Threads;

/** The frames that wait for a link's writer, control before bulk. */
final class SendQueue {
  private final Queue<Frame> control = new ArrayDeque<>();
  private final Queue<Frame> bulk = new ArrayDeque<>();
  private boolean closed;

  synchronized void add(Frame frame, boolean isBulk) {
    if (!closed) {
      (isBulk ? bulk : control).add(frame);
      notifyAll();
    }
  }

  synchronized boolean isEmpty() {
    return control.isEmpty() && bulk.isEmpty();
  }

  /** Waits for the next frame; there is none once the queue is closed. */
  synchronized Optional<Frame> take() {
    Threads.await(this, () -> closed || !isEmpty(), Long.MAX_VALUE);
    return Optional.ofNullable(control.isEmpty() ? bulk.poll() : control.poll());
  }

  synchronized void close() {
    closed = true;
    control.clear();
    bulk.clear();
    notifyAll();
  }
}
