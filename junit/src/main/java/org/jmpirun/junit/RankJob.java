package org.jmpirun.junit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** A running jmpirun, seen from the driver: its ranks' messages, its output and its end. */
final class RankJob {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(15);
  private static final int KEPT_LINES = 60;

  final int size;

  private final Process process;
  private final List<RankLink> links = new CopyOnWriteArrayList<>();
  private final BlockingQueue<RankMessage> inbox = new LinkedBlockingQueue<>();
  private final Deque<String> lastErrors = new ArrayDeque<>();
  private final Thread watcher;
  private volatile boolean killed;

  private RankJob(Process process, int size) {
    this.process = process;
    this.size = size;
    watcher = inBackground("mpi-test-output", this::watch);
  }

  /** Returns once MPI runs on every rank. */
  static RankJob start(JobCommand command) throws IOException, InterruptedException {
    // A socket's path must be short, and build tools move java.io.tmpdir deep into the project.
    Path folder = Files.createTempDirectory(Path.of("/tmp"), "jmpirun-test");
    Path socket = folder.resolve("socket");
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(socket), command.size());
      RankJob job = new RankJob(command.process(socket).start(), command.size());
      inBackground("mpi-test-accept", () -> job.accept(server));
      job.awaitReady();
      return job;
    } finally {
      Files.deleteIfExists(socket);
      Files.delete(folder);
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void tellAll(RankMessage message) {
    links.forEach(link -> link.send(message));
  }

  /** The next message, or null at a deadline of {@link System#nanoTime}. */
  @Nullable RankMessage next(long deadline) throws InterruptedException {
    return inbox.poll(deadline - System.nanoTime(), NANOSECONDS);
  }

  /** The end of what jmpirun and the ranks wrote on stderr. */
  String errorOutput() {
    synchronized (lastErrors) {
      return String.join("\n", lastErrors);
    }
  }

  void stop() {
    tellAll(new RankMessage.Stop());
    awaitEnd();
    kill();
  }

  /** jmpirun ends its ranks on SIGTERM. Process.destroy would also cut off their last output. */
  void kill() {
    killed = true;
    process.toHandle().destroy();
    awaitEnd();
    process.destroyForcibly();
  }

  private void awaitEnd() {
    try {
      watcher.join(EXIT_LIMIT);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void awaitReady() throws InterruptedException {
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    int ready = 0;
    try {
      for (; ready < size; ready++) {
        RankMessage message = next(deadline);
        if (!(message instanceof RankMessage.Ready)) {
          String why =
              message instanceof RankMessage.Ended(int code)
                  ? "jmpirun exited with " + code
                  : "they took over " + START_LIMIT.toSeconds() + " s";
          throw new AssertionFailedError(
              "the test's ranks did not start: " + why + "\n" + errorOutput());
        }
      }
    } finally {
      if (ready < size) {
        kill();
      }
    }
  }

  private void accept(ServerSocketChannel server) {
    try {
      while (links.size() < size) {
        RankLink link = new RankLink(server.accept());
        links.add(link);
        inBackground("mpi-test-link", () -> read(link));
      }
    } catch (IOException closed) {
      // The start failed, which the starting thread reports.
    }
  }

  private void read(RankLink link) {
    try (link) {
      link.readAll(inbox::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Looks the streams up for each line, since JUnit and build tools swap them to capture output.
   */
  private void watch() {
    Thread errors =
        inBackground("mpi-test-errors", () -> readLines(process.errorReader(), this::showError));
    readLines(process.inputReader(), line -> System.out.println(line));
    try {
      errors.join();
      inbox.add(new RankMessage.Ended(process.waitFor()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void showError(String line) {
    // What jmpirun says of being stopped is no news.
    if (killed && line.startsWith("jmpirun:")) {
      return;
    }
    System.err.println(line);
    // JUnit's own frames would push the cause out.
    if (line.matches(".*\\tat (org\\.junit\\.|org\\.jmpirun\\.junit\\.|java\\.base/).*")) {
      return;
    }
    synchronized (lastErrors) {
      lastErrors.add(line);
      if (lastErrors.size() > KEPT_LINES) {
        lastErrors.remove();
      }
    }
  }

  private static void readLines(BufferedReader reader, Consumer<String> handler) {
    try (reader) {
      for (String line; (line = reader.readLine()) != null; ) {
        handler.accept(line);
      }
    } catch (IOException closed) {
      // The job was ended by force.
    }
  }

  private static Thread inBackground(String name, Runnable work) {
    return Thread.ofPlatform().daemon().name(name).start(work);
  }
}
