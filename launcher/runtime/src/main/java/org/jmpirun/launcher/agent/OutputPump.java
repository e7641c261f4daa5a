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
import org.jmpirun.base.ffi.CMemory;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Poller;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jspecify.annotations.Nullable;

/**
 * The thread that reads the output of all this host's ranks. It reads only while it has credit from
 * the head, and not while it prints; meanwhile the pipes fill and the ranks wait.
 */
final class OutputPump implements AutoCloseable {
  /** How far a read may overdraw the credit. */
  private static final int SMALLEST_READ = 4096;

  /** How long an unfinished line is held. Nobody waits for a prompt in a file. */
  private static final Duration HOLD_ON_TERMINAL = Duration.ofMillis(100);

  private static final Duration HOLD_ELSEWHERE = Duration.ofSeconds(1);

  /** A thread that takes longer to end is printing to a reader that has stalled. */
  private static final Duration CLOSE_LIMIT = Duration.ofMillis(200);

  private final Consumer<AgentEvent> events;
  private final DirectOutput direct;
  private final Duration holdTime;
  private final Poller poller = new Poller();
  private final Queue<Runnable> requests = new ConcurrentLinkedQueue<>();

  /** From C's heap, where only the pages that are used cost anything. */
  private final CMemory memory = new CMemory();

  private final ByteBuffer buffer =
      CMemory.view(memory.allocate(OutputPipe.BUFFER_BYTES), OutputPipe.BUFFER_BYTES);
  private final Backpressure backpressure = new Backpressure(System::nanoTime);
  private final Thread thread;

  /** The one read longest ago comes first, so that a busy rank can't starve the others. */
  private final Set<OutputPipe> outputs = new LinkedHashSet<>();

  private long credit;
  private boolean writersAreDead;
  private boolean sendsEvents;
  private boolean closed;
  private boolean released;
  private @Nullable Runnable whenDrained;

  OutputPump(
      boolean terminal, Consumer<AgentEvent> events, DirectOutput direct, ThreadOwner threads)
      throws IOException {
    this.events = events;
    this.direct = direct;
    holdTime = terminal ? HOLD_ON_TERMINAL : HOLD_ELSEWHERE;
    thread = threads.startThread("pump", this::run);
  }

  void add(OutputPipe pipe) {
    backpressure.addPipe();
    request(() -> outputs.add(pipe));
  }

  void addCredit(int amount) {
    request(() -> credit += amount);
  }

  /** Runs the action, on the pump's thread, once every output has been read to its end. */
  void whenDrained(Runnable action) {
    request(() -> whenDrained = action);
  }

  /** See {@link Backpressure#delaysOutput}. */
  boolean isDelayedByReader() {
    return backpressure.delaysOutput();
  }

  /** From now on an empty pipe counts as ended, whoever may still hold it open. */
  void expectNoMore() {
    request(() -> writersAreDead = true);
  }

  @Override
  public void close() {
    request(() -> closed = true);
    // The thread releases everything as it ends, unless it has died.
    if (Threads.join(thread, CLOSE_LIMIT)) {
      release();
    }
  }

  private void release() {
    if (!released) {
      released = true;
      outputs.forEach(pipe -> pipe.descriptor.close());
      poller.close();
      memory.close();
    }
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
    release();
  }

  private void transfer() {
    backpressure.setWaiting(credit <= 0);
    List<OutputPipe> sources = credit > 0 ? List.copyOf(outputs) : List.of();
    List<Descriptor> readers = new ArrayList<>(sources.size());
    sources.forEach(pipe -> readers.add(pipe.descriptor));
    long pollNanos = System.nanoTime();
    BitSet ready = poller.await(readers, List.of(), millisToWait(sources, pollNanos));
    for (int i = 0; i < sources.size() && credit > 0; i++) {
      OutputPipe pipe = sources.get(i);
      if (ready.get(i)) {
        read(pipe);
      } else if (writersAreDead) {
        end(pipe);
      } else if (pipe.holdsPrompt() && nanosLeft(pipe, pollNanos) <= 0) {
        flush(pipe);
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
    if (pipe.read(buffer, Math.clamp(credit, SMALLEST_READ, OutputPipe.BUSY_BYTES), sendsEvents)) {
      emit(pipe);
      outputs.remove(pipe);
      outputs.add(pipe);
    } else {
      end(pipe);
    }
  }

  private void end(OutputPipe pipe) {
    flush(pipe);
    pipe.descriptor.close();
    outputs.remove(pipe);
  }

  private void flush(OutputPipe pipe) {
    pipe.flush(buffer);
    emit(pipe);
  }

  /** Passes on what the pipe has left in the buffer. */
  private void emit(OutputPipe pipe) {
    backpressure.passed(buffer.remaining());
    backpressure.setWaiting(true);
    if (buffer.hasRemaining() && !direct.print(pipe.stream, buffer)) {
      byte[] lines = new byte[buffer.remaining()];
      buffer.get(lines);
      AgentEvent.Output output = new AgentEvent.Output(pipe.rank, pipe.stream, lines);
      sendsEvents = true;
      credit -= output.cost();
      events.accept(output);
    }
    backpressure.setWaiting(false);
  }
}
