package org.jmpirun.launcher.tune;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.jmpirun.base.ChildJob;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.RecordCodec;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.ranktools.collectives.CollectiveTimer;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Outcome;
import org.jmpirun.tuning.measure.Outcome.Failure;
import org.jmpirun.tuning.measure.Outcome.Timings;
import org.jmpirun.tuning.measure.Workload;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs one at a time, each in a {@link TrialMain}. While this is open, a signal that would end
 * the JVM ends the job and the budget instead, and the JVM waits until this is closed.
 */
final class JobRunner implements AutoCloseable {
  /** A job hangs if it takes this many times the longest good one, and {@link #GRACE} more. */
  private static final int HANG_FACTOR = 4;

  private static final Duration GRACE = Duration.ofSeconds(5);
  private static final int INTERRUPTED = ExitCode.ofSignal(2);

  private final Budget budget;
  private final Optional<Duration> timeout;
  private final boolean freshData;
  private final Path scratch;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private Duration longest = Duration.ZERO;
  private volatile @Nullable Process running;

  JobRunner(Budget budget, Optional<Duration> timeout, boolean freshData) throws IOException {
    this.freshData = freshData;
    this.timeout = timeout;
    this.budget = budget;
    scratch = Files.createTempDirectory("jmpitune-");
    Runtime.getRuntime().addShutdownHook(new Thread(this::interrupt));
  }

  boolean freshData() {
    return freshData;
  }

  /** Plans the timer's job. What {@code jmpirun} refuses is refused with its words and code. */
  JobShape shape(LaunchFlags flags) {
    List<String> words = new ArrayList<>(flags.words());
    words.add("--dry-run");
    words.addAll(timer());
    TrialResult result = run(words, false);
    String cause = budget.isInterrupted() ? "interrupted" : result.cause();
    return result
        .shape()
        .orElseThrow(
            () ->
                Settings.ofFlags(flags.typed()).withOrigins(new Refusal(result.exitCode(), cause)));
  }

  Outcome timeCollectives(List<String> options, Workload workload) {
    List<String> program = new ArrayList<>(timer());
    workload.cells().forEach(cell -> program.addAll(List.of(cell.operation(), "" + cell.bytes())));
    Outcome outcome = time(options, program, true);
    TimerOutput output = new TimerOutput(output());
    return output
        .wrongResult()
        .orElseGet(() -> outcome instanceof Failure ? outcome : output.timings(workload));
  }

  /** The time from start to end, launch included. */
  Outcome timeProgram(List<String> options, List<String> program) {
    return time(options, program, false);
  }

  /** Saves text in a file that lasts until the next call. */
  Path candidateFile(String text) {
    try {
      return Files.writeString(scratch.resolve("candidate.dat"), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      PathUtils.deleteDirectory(scratch);
    } finally {
      closed.complete(true);
    }
  }

  private Outcome time(List<String> options, List<String> program, boolean keepOutput) {
    List<String> words = new ArrayList<>();
    timeout
        .or(
            () ->
                Optional.of(longest.multipliedBy(HANG_FACTOR).plus(GRACE))
                    .filter(_ -> !longest.isZero()))
        .ifPresent(limit -> words.addAll(List.of("--timeout", limit.toMillis() + "ms")));
    words.addAll(options);
    words.addAll(program);
    long start = System.nanoTime();
    TrialResult result = run(words, keepOutput);
    int code = result.exitCode();
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    if (code == ExitCode.TIME_LIMIT) {
      return new Failure(
          "hung, and was ended after " + took.toSeconds() + " s (--timeout allows more)");
    }
    if (code != ExitCode.SUCCESS) {

      return new Failure(("failed with exit code " + code + ". " + result.cause()).strip());
    }
    longest = took.compareTo(longest) > 0 ? took : longest;
    return Timings.ofProgram(took.toNanos() / (double) TimeUnit.SECONDS.toNanos(1));
  }

  private TrialResult run(List<String> words, boolean keepOutput) {
    Path saved = scratch.resolve("result");
    ProcessBuilder builder = ChildJob.builder("libexec/trial", words);
    builder.command().add(1, saved.toString());
    builder.redirectInput(new File("/dev/null")).redirectError(Redirect.DISCARD);
    builder.redirectOutput(
        keepOutput ? Redirect.to(scratch.resolve("out").toFile()) : Redirect.DISCARD);
    try {
      Files.deleteIfExists(saved);
      Process job = builder.start();
      running = job;
      if (budget.isInterrupted()) {
        job.destroy();
      }
      int code = job.onExit().join().exitValue();
      // Ctrl-C reaches the job too, which may end before this JVM has heard of it.
      if (code == INTERRUPTED) {
        budget.interrupt();
      }
      return Files.exists(saved)
          ? RecordCodec.decode(TrialResult.class, Files.readAllBytes(saved))
          : new TrialResult(
              code, "Its launcher died; try the same job with jmpirun.", Optional.empty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void interrupt() {
    budget.interrupt();
    Process job = running;
    if (job != null) {
      job.destroy();
    }
    closed.join();
  }

  private String output() {
    try {
      return new String(Files.readAllBytes(scratch.resolve("out")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The first compiler alone is done within the warm-up, so no compiler takes a rank's CPU. */
  private List<String> timer() {
    return List.of(
        "-J-XX:TieredStopAtLevel=1",
        "-J-D" + CollectiveTimer.FRESH_DATA + "=" + freshData,
        "-cp",
        Installation.current().rankToolsJar().toString(),
        CollectiveTimer.class.getName());
  }
}
