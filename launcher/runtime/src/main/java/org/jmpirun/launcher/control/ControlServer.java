package org.jmpirun.launcher.control;

import com.google.gson.Gson;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.job.console.StackReport;
import org.jmpirun.launcher.job.model.JobController;
import org.jmpirun.launcher.job.model.JobState;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.LocalSocket;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jmpirun.launcher.stacks.RankStack;

/** Answers {@code jmpictl} for one job. It talks to none but the job's own user. */
public final class ControlServer implements AutoCloseable {
  /** For a client that neither finishes its request nor reads the answer. */
  private static final Duration CLIENT_LIMIT = Duration.ofSeconds(30);

  private static final Duration RETRY_PAUSE = Duration.ofMillis(200);

  private final LocalSocket socket;
  private final EventLoop loop;
  private final ThreadOwner threads;
  private final String command;
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private volatile JobController controller;

  private ControlServer(
      JobController controller, EventLoop loop, ThreadOwner threads, String command)
      throws IOException {
    this.controller = controller;
    this.loop = loop;
    this.threads = threads;
    this.command = command;
    socket = LocalSocket.listen(ControlProtocol.socketPrefix() + controller.state().id().value());
  }

  /** The loop is the job's. */
  public static ControlServer start(
      JobController controller, EventLoop loop, ThreadOwner threads, String command)
      throws IOException {
    ControlServer server = new ControlServer(controller, loop, threads, command);
    threads.startThread("control", server::acceptAll);
    return server;
  }

  /** Turns to the next attempt. */
  public void follow(JobController next) {
    controller = next;
  }

  @Override
  public synchronized void close() {
    if (closed.complete(null)) {
      socket.interrupt();
    }
  }

  private void acceptAll() {
    while (!closed.isDone()) {
      try {
        admit(socket.accept());
      } catch (IOException interruptedOrOutOfDescriptors) {
        LockSupport.parkNanos(RETRY_PAUSE.toNanos());
      }
    }
    synchronized (this) {
      socket.close();
    }
  }

  private void admit(LocalSocket client) throws IOException {
    boolean admitted = false;
    try {
      admitted = client.peer().user() == Processes.user();
    } finally {
      if (!admitted) {
        client.close();
      }
    }
    if (admitted) {
      threads.startThread("control client", () -> serve(client));
    }
  }

  private void serve(LocalSocket client) {
    try (client) {
      client.limitWaits(CLIENT_LIMIT);
      client.sendMessage(answer(client.receiveMessage()));
    } catch (IOException clientHasLeft) {
      // That is no concern of the job's.
    }
  }

  private String answer(String request) {
    try {
      return ControlProtocol.DONE
          + switch (request) {
            case ControlProtocol.DESCRIBE -> new Gson().toJson(summary());
            case ControlProtocol.STATUS -> new Gson().toJson(status());
            case ControlProtocol.STACKS -> stacks();
            case ControlProtocol.STOP -> stop();
            default -> signal(request);
          }
          + ControlProtocol.END;
    } catch (Refusal refusal) {
      return ControlProtocol.REFUSED + refusal.getMessage();
    }
  }

  private JobSummary summary() {
    int ranks = controller.state().ranks().locations().size(0);
    return new JobSummary(controller.state().id().value(), Processes.ownPid(), ranks, command);
  }

  private JobStatus status() {
    return onLoop(
        done -> {
          JobState asked = controller.state();
          controller.inspector().takeSamples(samples -> done.accept(JobStatus.of(asked, samples)));
        });
  }

  private String stacks() {
    requireRanks();
    List<RankStack> stacks = onLoop(done -> controller.inspector().takeStacks(done));
    if (stacks.isEmpty()) {
      throw refusal("has no rank left");
    }
    return StackReport.of(stacks, controller.state().ranks().locations());
  }

  private String stop() {
    loop.post(() -> controller.stopOnRequest());
    closed.join();
    return "";
  }

  private String signal(String request) {
    Signal signal =
        Optional.of(request)
            .filter(words -> words.startsWith(ControlProtocol.SIGNAL))
            .flatMap(words -> Signal.parse(words.substring(ControlProtocol.SIGNAL.length())))
            .orElseThrow(() -> refusal("runs under a jmpirun that does not know this request"));
    requireRanks();
    return onLoop(
        done -> {
          controller.relay(signal);
          done.accept("");
        });
  }

  private void requireRanks() {
    JobState.Phase phase = onLoop(done -> done.accept(controller.state().phase()));
    if (phase.compareTo(JobState.Phase.RUNNING) < 0) {
      throw refusal("is still starting its ranks; try again in a moment");
    }
  }

  /** Waits until the work, which starts on the job's loop, has handed over its result. */
  private <T> T onLoop(Consumer<Consumer<T>> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    loop.post(() -> work.accept(result::complete));
    CompletableFuture.anyOf(result, closed).join();
    if (!result.isDone()) {
      throw refusal("has ended");
    }
    return result.join();
  }

  private Refusal refusal(String predicate) {
    return new Refusal(
        ExitCode.FAILURE, "job " + controller.state().id().value() + " " + predicate + ".");
  }
}
