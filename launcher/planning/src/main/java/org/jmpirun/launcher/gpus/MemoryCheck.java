package org.jmpirun.launcher.gpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.ChildJob;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.gpu.health.TestedMemory;
import org.jmpirun.tuning.file.Sizes;

/** {@code jmpicheck --gpu-memory}: runs {@link MemoryCheckMain} on every host, as one job. */
public final class MemoryCheck {
  private MemoryCheck() {}

  /**
   * Prints each host's progress as it comes, and returns the exit code.
   *
   * @param launchOptions the options that choose and reach the hosts, as jmpirun takes them
   * @param size the value of {@code --size}
   */
  public static int run(List<String> launchOptions, Optional<String> size, Consumer<String> out)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(launchOptions);
    words.addAll(List.of("--ppn", "1", "--bind-to", "none", "--stdin", "none"));
    words.addAll(List.of("--label-format", "%h: "));
    words.addAll(List.of("-cp", Installation.current().launcherJar().toString()));
    words.add(MemoryCheckMain.class.getName());
    size.map(MemoryCheck::checked).ifPresent(words::add);
    Process job = ChildJob.start(words);
    List<MemoryVerdict> verdicts = new ArrayList<>();
    job.inputReader(UTF_8)
        .lines()
        .forEach(
            line -> {
              out.accept(line);
              MemoryVerdict.in(line).ifPresent(verdicts::add);
            });
    int exitCode = job.waitFor();
    return exitCode == ExitCode.SUCCESS ? conclude(verdicts, out) : exitCode;
  }

  static int conclude(List<MemoryVerdict> verdicts, Consumer<String> out) {
    int passed = Collections.frequency(verdicts, MemoryVerdict.PASSED);
    int failed = Collections.frequency(verdicts, MemoryVerdict.FAILED);
    int standIns = Collections.frequency(verdicts, MemoryVerdict.STAND_IN);
    int skipped = Collections.frequency(verdicts, MemoryVerdict.SKIPPED);
    out.accept(
        Plural.of(passed, "GPU") + " passed, " + failed + " failed, " + skipped + " skipped.");
    if (standIns > 0) {
      out.accept(
          passed > 0
              ? "Some hosts have no GPU, though others do. Check them, or leave them out."
              : "OpenCL CPU devices stood in where there is no GPU. That tests host memory only.");
    }
    boolean sound = failed == 0 && (passed > 0) != (standIns > 0);
    return sound ? ExitCode.SUCCESS : ExitCode.FAILURE;
  }

  private static String checked(String size) {
    if (Sizes.parse(size).orElse(0) < TestedMemory.GRAIN) {
      throw Refusal.badInput(
          "--size "
              + size
              + " is not a size of at least "
              + Sizes.format(TestedMemory.GRAIN)
              + ". Use bytes, or a whole number with K, M or G.");
    }
    return size;
  }
}
