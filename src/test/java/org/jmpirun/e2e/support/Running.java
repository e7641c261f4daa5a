package org.jmpirun.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A command under way. Closing it kills what is left of it. */
public final class Running implements AutoCloseable {
  private final List<String> words;
  private final Path out;
  private final Path err;
  private final Process process;
  private final Instant deadline;

  Running(ProcessBuilder builder, Duration limit) {
    words = List.copyOf(builder.command());
    deadline = Instant.now().plus(limit);
    try {
      out = Files.createTempFile(Project.scratch(), "out", "");
      err = Files.createTempFile(Project.scratch(), "err", "");
      process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Process process() {
    return process;
  }

  /** What it has printed on stdout so far. */
  public String out() {
    return read(out);
  }

  /** What it has printed on stderr so far. */
  public String err() {
    return read(err);
  }

  /** Sends a signal by name, such as {@code INT}. */
  public void signal(String name) {
    Command.of("sh", "-c", "kill -s $0 $1", name, process.pid()).run().succeeded();
  }

  /** Waits for a condition, and fails the test at the command's time limit. */
  public void until(String what, BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError(
            "gave up waiting for " + what + ": " + new Result(words, -1, out(), err()));
      }
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  public Result await() {
    until("the command to end", () -> !process.isAlive());
    // Tests run side by side, so any long job may be told that it shares its CPUs.
    String own = err().replaceAll("(?m)^jmpirun: .*: other processes take \\d+% .*\n", "");
    return new Result(words, process.exitValue(), out(), own);
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
