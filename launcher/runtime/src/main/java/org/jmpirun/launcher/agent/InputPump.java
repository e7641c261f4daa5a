package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Poller;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;

/** The thread that writes to {@link InputPipes}, whether or not the ranks' output is being read. */
final class InputPump implements AutoCloseable {
  private final Poller poller = new Poller();
  private final Queue<Runnable> requests = new ConcurrentLinkedQueue<>();
  private final InputPipes pipes;
  private final Thread thread;
  private boolean closed;

  InputPump(Consumer<AgentEvent> events, ThreadOwner threads) throws IOException {
    pipes = new InputPipes(events);
    thread = threads.startThread("input", this::run);
  }

  void add(Descriptor pipe) {
    request(() -> pipes.add(pipe));
  }

  void offer(Order.Input input) {
    request(() -> pipes.offer(input.bytes(), input.awaitRead()));
  }

  long bytesRead() {
    return pipes.bytesRead();
  }

  @Override
  public void close() {
    request(() -> closed = true);
    Threads.join(thread);
    pipes.close();
    poller.close();
  }

  private void request(Runnable request) {
    requests.add(request);
    poller.wake();
  }

  private void run() {
    while (!closed) {
      List<Descriptor> waiting = pipes.waiting();
      BitSet ready = poller.await(List.of(), waiting, Poller.FOREVER);
      for (int i = ready.nextSetBit(0); i >= 0; i = ready.nextSetBit(i + 1)) {
        pipes.writeTo(waiting.get(i));
      }
      for (Runnable request = requests.poll(); request != null; request = requests.poll()) {
        request.run();
      }
    }
  }
}
