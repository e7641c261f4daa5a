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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jmpirun.base.Threads;

/** A running ssh, blaunch, srun or the like. */
public final class ChildProcess implements RemoteShell.Session {
  /** A process that it left behind, such as ssh's connection master, may hold stderr open. */
  private static final Duration LAST_OUTPUT = Duration.ofMillis(500);

  private final Process process;
  private final CompletableFuture<Boolean> chatterEnded = new CompletableFuture<>();

  private ChildProcess(Process process, InputStream chatterSource, StderrTail chatter) {
    this.process = process;
    Threads.start(
        "chatter",
        () -> {
          try (chatterSource) {
            chatterSource.transferTo(chatter);
            chatterEnded.complete(true);
          } catch (IOException killed) {
            chatterEnded.complete(false);
          }
        });
  }

  /** Starts a program whose input and output are the link. */
  public static ChildProcess piped(
      List<String> words, Map<String, String> environment, StderrTail stderr) throws IOException {
    Process process = builder(words, environment).start();
    return new ChildProcess(process, process.getErrorStream(), stderr);
  }

  /** Starts a program that needs no input, and all of whose output is chatter. */
  public static ChildProcess unpiped(
      List<String> words, Map<String, String> environment, StderrTail output) throws IOException {
    Process process =
        builder(words, environment)
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .start();
    return new ChildProcess(process, process.getInputStream(), output);
  }

  /** In a session of its own, it misses the terminal's signals, which travel over the link. */
  private static ProcessBuilder builder(List<String> words, Map<String, String> environment) {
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
      chatterEnded.completeOnTimeout(false, LAST_OUTPUT.toMillis(), TimeUnit.MILLISECONDS).join();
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
