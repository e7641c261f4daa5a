package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Poller;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jspecify.annotations.Nullable;

/**
 * The thread that moves the bytes of all this host's ranks. It reads only while it has credit from
 * the head; without, the pipes fill and the ranks wait.
 */
final class StreamPump implements AutoCloseable {
  /** How far a read may overdraw the credit. */
  private static final int SMALLEST_READ = 4096;

  /** How long an unfinished line is held. Nobody waits for a prompt in a file. */
  private static final Duration HOLD_ON_TERMINAL = Duration.ofMillis(100);

  private static final Duration HOLD_ELSEWHERE = Duration.ofSeconds(1);

  private final Consumer<AgentEvent> events;
  private final Duration holdTime;
  private final Poller poller = new Poller();
  private final Queue<Runnable> requests = new ConcurrentLinkedQueue<>();
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(OutputPipe.BUSY_BYTES);
  private final InputPipes inputs;
  private final Thread thread;

  /** The one read longest ago comes first, so that a busy rank can't starve the others. */
  private final Set<OutputPipe> outputs = new LinkedHashSet<>();

  private long credit;
  private boolean writersAreDead;
  private boolean closed;
  private @Nullable Runnable whenDrained;

  StreamPump(boolean terminal, Consumer<AgentEvent> events, ThreadOwner threads)
      throws IOException {
    this.events = events;
    holdTime = terminal ? HOLD_ON_TERMINAL : HOLD_ELSEWHERE;
    inputs = new InputPipes(events);
    thread = threads.startThread("pump", this::run);
  }

  void addOutput(OutputPipe pipe) {
    request(() -> outputs.add(pipe));
  }

  void addInput(Descriptor pipe) {
    request(() -> inputs.add(pipe));
  }

  void offerInput(Order.Input input) {
    request(() -> inputs.offer(input.bytes(), input.awaitRead()));
  }

  void addCredit(int amount) {
    request(() -> credit += amount);
  }

  long inputRead() {
    return inputs.bytesRead();
  }

  /** Runs the action, on the pump's thread, once every output has been read to its end. */
  void whenDrained(Runnable action) {
    request(() -> whenDrained = action);
  }

  /** From now on an empty pipe counts as ended, whoever may still hold it open. */
  void expectNoMore() {
    request(() -> writersAreDead = true);
  }

  @Override
  public void close() {
    request(() -> closed = true);
    Threads.join(thread);
    outputs.forEach(pipe -> pipe.descriptor.close());
    inputs.close();
    poller.close();
  }

  private void request(Runnable request) {
    requests.add(request);
    poller.wake();
  }

  private void run() {
    while (!closed) {
      transfer();
      for (Runnable request = requests.poll(); request != null; request = requests.poll()) {
        request.run();
      }
      if (outputs.isEmpty() && whenDrained != null) {
        whenDrained.run();
        whenDrained = null;
      }
    }
  }

  private void transfer() {
    List<OutputPipe> sources = credit > 0 ? List.copyOf(outputs) : List.of();
    List<Descriptor> readers = new ArrayList<>(sources.size());
    sources.forEach(pipe -> readers.add(pipe.descriptor));
    List<Descriptor> writers = inputs.waiting();
    long pollNanos = System.nanoTime();
    BitSet ready = poller.await(readers, writers, millisToWait(sources, pollNanos));
    for (int i = 0; i < sources.size() && credit > 0; i++) {
      OutputPipe pipe = sources.get(i);
      if (ready.get(i)) {
        read(pipe);
      } else if (writersAreDead) {
        end(pipe);
      } else if (pipe.holdsPrompt() && nanosLeft(pipe, pollNanos) <= 0) {
        pipe.flush(this::emit);
      }
    }
    for (int i = 0; i < writers.size(); i++) {
      if (ready.get(readers.size() + i)) {
        inputs.writeTo(writers.get(i));
      }
    }
  }

  private int millisToWait(List<OutputPipe> sources, long nowNanos) {
    long nanos = Long.MAX_VALUE;
    for (OutputPipe pipe : sources) {
      if (writersAreDead) {
        return 0;
      } else if (pipe.holdsPrompt()) {
        nanos = Math.min(nanos, Math.max(0, nanosLeft(pipe, nowNanos)));
      }
    }
    return nanos == Long.MAX_VALUE ? Poller.FOREVER : (int) Math.ceilDiv(nanos, 1_000_000);
  }

  private long nanosLeft(OutputPipe pipe, long nowNanos) {
    return holdTime.toNanos() - (nowNanos - pipe.heldSinceNanos());
  }

  private void read(OutputPipe pipe) {
    buffer.clear().limit(Math.clamp(credit, SMALLEST_READ, buffer.capacity()));
    if (pipe.read(buffer, this::emit)) {
      outputs.remove(pipe);
      outputs.add(pipe);
    } else {
      end(pipe);
    }
  }

  private void end(OutputPipe pipe) {
    pipe.flush(this::emit);
    pipe.descriptor.close();
    outputs.remove(pipe);
  }

  private void emit(AgentEvent.Output output) {
    credit -= output.cost();
    events.accept(output);
  }
}
