package org.jmpirun.launcher.job;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.posix.ffi.Descriptor;

/**
 * Writes the ranks' output on a thread of its own, so that a blocked stdout holds up nothing else.
 * What it has written goes back to the hosts as credit, which bounds what the head holds.
 */
final class Printer {
  private static final int ALL_WINDOWS = 32 << 20;
  private static final int SMALLEST_WINDOW = 16 << 10;
  private static final int LARGEST_WINDOW = 1 << 20;
  private static final int BUFFER_BYTES = 512 << 10;

  private final List<AgentHandle> agents;
  private final RankFiles files;
  private final Consumer<IOException> failed;
  private final EventLoop loop = new EventLoop();
  private final AtomicInteger queued = new AtomicInteger();
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);
  private final Labeller stdoutLabeller;
  private final Labeller stderrLabeller;
  private final int window;
  private final int[] owedCredit;
  private Descriptor buffered = Descriptor.STDOUT;
  private boolean broken;
  private boolean closed;
  private volatile boolean withinStderrLine;

  /** The consumer hears of the first failed write, on the printer's thread. */
  Printer(
      List<AgentHandle> agents, JobSettings settings, Worlds worlds, Consumer<IOException> failed) {
    this.agents = agents;
    this.failed = failed;
    files = new RankFiles(settings, worlds);
    stdoutLabeller = new Labeller(settings.label(), worlds);
    stderrLabeller = new Labeller(settings.label(), worlds);
    window = Math.clamp(ALL_WINDOWS / agents.size(), SMALLEST_WINDOW, LARGEST_WINDOW);
    owedCredit = new int[agents.size()];
  }

  /** Runs the first step on the printer's thread, and only then lets the hosts send. */
  void open(Runnable firstStep) {
    Threads.start(
        "printer",
        () -> {
          try {
            firstStep.run();
          } finally {
            AgentHandle.sendAll(agents, new Order.Credit(window));
            loop.runUntil(() -> closed);
          }
        });
  }

  void print(int host, Event.Output output) {
    queued.incrementAndGet();
    loop.post(() -> write(host, output));
  }

  /** Runs the action, on the printer's thread, when all has been written. */
  void close(Runnable action) {
    loop.post(
        () -> {
          try {
            files.close();
          } catch (IOException e) {
            fail(e);
          }
          closed = true;
          action.run();
        });
  }

  /** Whether a rank has left an unfinished line on stderr. */
  boolean isWithinStderrLine() {
    return withinStderrLine;
  }

  private void write(int host, Event.Output output) {
    try {
      if (!broken && files.write(output)) {
        append(output);
      }
      if (queued.decrementAndGet() == 0) {
        flush();
      }
    } catch (IOException e) {
      fail(e);
    }
    owedCredit[host] += output.cost();
    if (owedCredit[host] >= window / 2) {
      agents.get(host).send(new Order.Credit(owedCredit[host]));
      owedCredit[host] = 0;
    }
  }

  private void append(Event.Output output) throws IOException {
    boolean toStdout = output.stream() == Event.Stream.STDOUT;
    Descriptor target = toStdout ? Descriptor.STDOUT : Descriptor.STDERR;
    byte[] bytes = (toStdout ? stdoutLabeller : stderrLabeller).apply(output);
    if (target.number() != buffered.number() || bytes.length > buffer.remaining()) {
      flush();
      buffered = target;
    }
    for (int start = 0; start < bytes.length; start += BUFFER_BYTES) {
      if (start > 0) {
        flush();
      }
      buffer.put(bytes, start, Math.min(BUFFER_BYTES, bytes.length - start));
    }
    if (!toStdout) {
      withinStderrLine = bytes[bytes.length - 1] != '\n';
    }
  }

  private void flush() throws IOException {
    try {
      if (buffer.flip().hasRemaining()) {
        buffered.writeAll(buffer);
      }
    } finally {
      buffer.clear();
    }
  }

  private void fail(IOException failure) {
    if (!broken) {
      broken = true;
      failed.accept(failure);
    }
  }
}
