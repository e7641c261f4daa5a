package org.jmpirun.launcher.bootstrap;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** A running remote shell or task launcher. */
public final class ChildProcess implements RemoteShell.Session {
  /** A process that it left behind, such as ssh's connection master, may hold stderr open. */
  private static final Duration LAST_OUTPUT = Duration.ofMillis(500);

  private final Process process;
  private final Thread stderrReader;

  private ChildProcess(Process process, Thread stderrReader) {
    this.process = process;
    this.stderrReader = stderrReader;
  }

  /** Starts a program whose input and output are the link. */
  public static ChildProcess piped(
      List<String> words, Map<String, String> environment, StderrTail stderr) throws IOException {
    Process process = builder(words, environment).start();
    return new ChildProcess(process, stderr.follow(process.getErrorStream()));
  }

  /** Starts a program that needs no input, and whose output only explains failures. */
  public static ChildProcess unpiped(
      List<String> words, Map<String, String> environment, StderrTail output) throws IOException {
    Process process =
        builder(words, environment)
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .start();
    return new ChildProcess(process, output.follow(process.getInputStream()));
  }

  /** In a session of its own, it misses the terminal's signals, which travel over the link. */
  public static ProcessBuilder builder(List<String> words, Map<String, String> environment) {
    List<String> command = new ArrayList<>(List.of("setsid"));
    command.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  @Override
  public InputStream stdout() {
    return process.getInputStream();
  }

  @Override
  public OutputStream stdin() {
    return process.getOutputStream();
  }

  @Override
  public OptionalInt awaitExit(Duration limit) {
    try {
      if (!process.waitFor(limit)) {
        return OptionalInt.empty();
      }
      stderrReader.join(LAST_OUTPUT);
      return OptionalInt.of(process.exitValue());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return OptionalInt.empty();
    }
  }

  /** Asks it to end, which lets a scheduler's program end its tasks. */
  public void terminate() {
    process.toHandle().destroy();
  }

  @Override
  public void kill() {
    process.toHandle().destroyForcibly();
  }
}
