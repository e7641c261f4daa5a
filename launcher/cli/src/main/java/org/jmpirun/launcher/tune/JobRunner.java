package org.jmpirun.launcher.tune;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.ObjectUtils;
import org.jmpirun.base.ChildJob;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.RecordCodec;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.options.ReportOptions;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.profile.JobProfile;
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
final class JobRunner implements JobLauncher, AutoCloseable {
  /** A job hangs if it takes this many times the longest good one, and {@link #GRACE} more. */
  private static final int HANG_FACTOR = 4;

  private static final Duration GRACE = Duration.ofSeconds(5);
  private static final int INTERRUPTED = ExitCode.ofSignal(2);

  private record Timed(TrialResult result, Outcome outcome) {}

  private final Budget budget;
  private final Optional<Duration> timeout;
  private final boolean freshData;
  private final Path scratch;
  private final TrialOutput output;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  /** The longest good job of the timer, and of each program. */
  private final Map<List<String>, Duration> longest = new HashMap<>();

  private volatile @Nullable Process running;

  JobRunner(Budget budget, Optional<Duration> timeout, boolean freshData) throws IOException {
    this.freshData = freshData;
    this.timeout = timeout;
    this.budget = budget;
    scratch = Files.createTempDirectory("jmpitune-");
    output = new TrialOutput(scratch.resolve("out"), scratch.resolve("err"));
    Runtime.getRuntime().addShutdownHook(new Thread(this::interrupt));
  }

  boolean freshData() {
    return freshData;
  }

  @Override
  public JobShape shape(LaunchFlags flags, List<String> program) {
    List<String> words = new ArrayList<>(flags.words());
    words.add("--dry-run");
    words.addAll(program.isEmpty() ? timer() : program);
    TrialResult result = run(words);
    String cause = budget.isInterrupted() ? "interrupted" : result.cause();
    return result
        .shape()
        .orElseThrow(
            () ->
                Settings.ofFlags(flags.typed()).withOrigins(new Refusal(result.exitCode(), cause)));
  }

  @Override
  public Outcome timeCollectives(List<String> options, Workload workload) {
    List<String> cells = new ArrayList<>();
    workload.cells().forEach(cell -> cells.addAll(List.of(cell.operation(), "" + cell.bytes())));
    Outcome outcome = time(options, timer(), cells).outcome();
    TimerOutput timings = new TimerOutput(output.out());
    return timings
        .wrongResult()
        .orElseGet(() -> outcome instanceof Failure ? outcome : timings.timings(workload));
  }

  @Override
  public Outcome timeProgram(List<String> options, List<String> program) {
    return time(options, program, List.of()).outcome();
  }

  /** Runs the program under the recorder. A failure is refused with the program's last words. */
  JobProfile profile(LaunchFlags flags, List<String> program) {
    List<String> options = flags.with(Setting.of(ReportOptions.PROFILE, "true")).words();
    Timed run = time(options, program, List.of());
    if (budget.isInterrupted()) {
      throw new Refusal(INTERRUPTED, "interrupted");
    }
    if (run.outcome() instanceof Failure failure) {
      throw Refusal.cannotLaunch("the program " + failure.reason());
    }
    return run.result().profile().orElseThrow();
  }

  @Override
  public Path candidateFile(String text) {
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

  private Timed time(List<String> options, List<String> program, List<String> arguments) {
    List<String> words = new ArrayList<>();
    timeout
        .or(
            () ->
                Optional.ofNullable(longest.get(program))
                    .map(time -> time.multipliedBy(HANG_FACTOR).plus(GRACE)))
        .ifPresent(limit -> words.addAll(List.of("--timeout", limit.toMillis() + "ms")));
    words.addAll(options);
    words.addAll(program);
    words.addAll(arguments);
    long start = System.nanoTime();
    TrialResult result = run(words);
    int code = result.exitCode();
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    if (code == ExitCode.TIME_LIMIT) {
      String reason =
          "hung, and was ended after " + took.toSeconds() + " s (--timeout allows more)";
      return new Timed(result, new Failure(reason));
    }
    if (code != ExitCode.SUCCESS) {
      String reason = ("failed with exit code " + code + ". " + result.cause()).strip();
      return new Timed(result, new Failure(reason + output.lastWords(result.cause())));
    }
    longest.merge(program, took, ObjectUtils::max);
    return new Timed(
        result, Timings.ofProgram(took.toNanos() / (double) TimeUnit.SECONDS.toNanos(1)));
  }

  private TrialResult run(List<String> words) {
    Path saved = scratch.resolve("result");
    ProcessBuilder builder = ChildJob.builder("libexec/trial", words);
    builder.command().add(1, saved.toString());
    output.capture(builder.redirectInput(new File("/dev/null")));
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
          : TrialResult.failure(code, "Its launcher died; try the same job with jmpirun.");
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
