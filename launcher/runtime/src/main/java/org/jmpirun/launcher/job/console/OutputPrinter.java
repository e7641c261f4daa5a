package org.jmpirun.launcher.job.console;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.job.model.Agents;
import org.jmpirun.launcher.job.model.EndCause;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.SystemError;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;

/**
 * Writes the ranks' output on a thread of its own, so that a blocked stdout holds up nothing else.
 * What it has written goes back to the hosts as credit, which bounds what the head holds.
 */
public final class OutputPrinter {
  private static final int ALL_WINDOWS = 32 << 20;
  private static final int SMALLEST_WINDOW = 16 << 10;
  private static final int LARGEST_WINDOW = 1 << 20;
  private static final int BUFFER_BYTES = 512 << 10;

  private final Agents agents;
  private final JobConsole console;
  private final RankFiles files;
  private final Consumer<EndCause> failed;
  private final EventLoop loop = new EventLoop();
  private final AtomicInteger queued = new AtomicInteger();
  private final LineFormatter stdoutFormatter;
  private final LineFormatter stderrFormatter;

  /** Whether stdout is one XML document, which holds the ranks' stderr too. */
  private final boolean document;

  /** Whether the ranks' bytes go to the console as they are. */
  private final boolean plain;

  private final int window;
  private final int[] owedCredit;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);
  private ConsoleStream buffered;
  private final AtomicBoolean broken = new AtomicBoolean();
  private boolean closed;
  private boolean opened;
  private boolean finished;

  /**
   * Creates the output files. The consumer hears of the first failed write, on the thread that
   * tried it.
   */
  public OutputPrinter(
      Agents agents,
      JobConsole console,
      OutputFormat format,
      OutputFiles outputFiles,
      Set<Path> begunFiles,
      RankLocations locations,
      Consumer<EndCause> failed) {
    this.agents = agents;
    this.console = console;
    this.failed = failed;
    buffered = console.stdout();
    files = new RankFiles(outputFiles, format, begunFiles, locations);
    stdoutFormatter = format.formatter(locations);
    stderrFormatter = format.formatter(locations);
    document = format.xml() && (outputFiles.stdout().isEmpty() || outputFiles.copy());
    plain =
        !format.xml()
            && format.label().isEmpty()
            && outputFiles.stdout().isEmpty()
            && outputFiles.stderr().isEmpty();
    window = Math.clamp(ALL_WINDOWS / agents.count(), SMALLEST_WINDOW, LARGEST_WINDOW);
    owedCredit = new int[agents.count()];
  }

  public void start(ThreadOwner threads) {
    threads.startThread("printer", () -> loop.runUntil(() -> closed));
  }

  /** Runs the step on the printer's thread, in turn with the output. */
  public void inTurn(Runnable step) {
    loop.post(step);
  }

  /** Keeps an attempt's first line from continuing one that the attempt before left unfinished. */
  public void endLines() {
    try {
      console.stdout().writeMessage("");
      console.stderr().writeMessage("");
    } catch (IOException e) {
      fail(e);
    }
  }

  /** Hosts send nothing before this. */
  public void allowOutput() {
    loop.post(() -> agents.sendAll(new Order.Credit(window)));
  }

  public void print(int host, AgentEvent.Output output) {
    queued.incrementAndGet();
    loop.post(() -> write(host, output));
  }

  /** Writes on the caller's thread, and returns false instead if the lines need labels or files. */
  public boolean printIfPlain(AgentEvent.Stream stream, ByteBuffer lines) {
    if (plain && !broken.get()) {
      try {
        (stream == AgentEvent.Stream.STDOUT ? console.stdout() : console.stderr()).write(lines);
      } catch (IOException e) {
        fail(e);
      }
    }
    return plain;
  }

  /** Runs the action, on the printer's thread, when all has been written. */
  public void flush(Runnable action) {
    loop.post(
        () -> {
          try {
            finish();
            files.close();
          } catch (IOException e) {
            fail(e);
          }
          action.run();
        });
  }

  /** Lets the thread end when it has done all that is queued. */
  public void close() {
    flush(() -> closed = true);
  }

  private void write(int host, AgentEvent.Output output) {
    try {
      if (!broken.get() && files.write(output)) {
        append(output);
      }
      if (queued.decrementAndGet() == 0) {
        writeBuffer();
      }
    } catch (IOException e) {
      fail(e);
    }
    owedCredit[host] += output.cost();
    if (owedCredit[host] >= window / 2) {
      agents.send(host, new Order.Credit(owedCredit[host]));
      owedCredit[host] = 0;
    }
  }

  private void finish() throws IOException {
    if (!finished && !broken.get()) {
      finished = true;
      files.finish();
      if (document) {
        openDocument();
        append(console.stdout(), stdoutFormatter.closing());
        writeBuffer();
      }
    }
  }

  private void openDocument() throws IOException {
    if (document && !opened) {
      opened = true;
      append(console.stdout(), stdoutFormatter.opening());
    }
  }

  private void append(AgentEvent.Output output) throws IOException {
    openDocument();
    if (document || output.stream() == AgentEvent.Stream.STDOUT) {
      append(console.stdout(), stdoutFormatter.apply(output));
    } else {
      append(console.stderr(), stderrFormatter.apply(output));
    }
  }

  private void append(ConsoleStream target, byte[] bytes) throws IOException {
    if (!target.equals(buffered) || bytes.length > buffer.remaining()) {
      writeBuffer();
      buffered = target;
    }
    if (bytes.length > BUFFER_BYTES) {
      target.writeThrough(buffer, bytes);
    } else {
      buffer.put(bytes);
    }
  }

  private void writeBuffer() throws IOException {
    try {
      buffered.write(buffer.flip());
    } finally {
      buffer.clear();
    }
  }

  private void fail(IOException failure) {
    if (broken.getAndSet(true)) {
      return;
    }
    if (failure instanceof SystemError error && error.errno() == SystemError.EPIPE) {
      // The reader has left, as under `| head`, which shells don't comment on either.
      failed.accept(EndCause.now(ExitCode.ofSignal(Signal.PIPE.number()), ""));
    } else {
      String message = "cannot write the job's output: " + IoFailures.reason(failure);
      failed.accept(EndCause.now(ExitCode.FAILURE, message + ". Send it elsewhere."));
    }
  }
}
