package org.jmpirun.bench;

import static org.jmpirun.bench.support.Processes.words;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.file.PathUtils;
import org.jmpirun.base.Installation;
import org.jmpirun.bench.support.MeasuredRun;
import org.jmpirun.bench.support.Samples;

/** Two ranks print short lines as fast as they can, under jmpirun and under a peer. */
public final class OutputBenchmark {
  private static final int ROUNDS = 5;
  private static final String LINE = "step 1234567 residual 1.234567890e-0005\n";
  private static final int LINES_IN_FILE = 500_000;
  private static final int COPIES_BY_PIPE = 40;
  private static final int COPIES_BY_TERMINAL = 2;

  private OutputBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("output");
    try {
      Path lines = Files.writeString(folder.resolve("lines"), LINE.repeat(LINES_IN_FILE));
      System.out.println("Through pipes:");
      race(List.of("mpiexec.hydra"), Path.of("cat"), lines, COPIES_BY_PIPE);
      // Only the system's own cat is known to hold no lines back.
      Path unknown = Files.copy(Path.of("/bin/cat"), folder.resolve("cat"));
      System.out.println("Through pseudo-terminals:");
      race(List.of("mpirun", "--allow-run-as-root"), unknown, lines, COPIES_BY_TERMINAL);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void race(List<String> peer, Path cat, Path lines, int copies)
      throws IOException, InterruptedException {
    List<String> job = words("-n", 2, cat, Collections.nCopies(copies, lines));
    Path jmpirun = Installation.current().home().resolve("bin/jmpirun");
    List<ProcessBuilder> jobs =
        List.of(new ProcessBuilder(words(jmpirun, job)), new ProcessBuilder(words(peer, job)));
    List<List<MeasuredRun>> runs = List.of(new ArrayList<>(), new ArrayList<>());
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < jobs.size(); i++) {
        runs.get(i)
            .add(MeasuredRun.of(jobs.get(i).redirectOutput(ProcessBuilder.Redirect.DISCARD)));
      }
    }
    long bytes = 2L * copies * Files.size(lines);
    double ours = report("jmpirun", runs.getFirst(), jobs.getFirst(), bytes);
    double theirs = report(peer.getFirst(), runs.getLast(), jobs.getLast(), bytes);
    System.out.printf("jmpirun takes %.2f of %s's time%n", ours / theirs, peer.getFirst());
  }

  /** Runs the job once more, into a reader that checks each line, and returns the median time. */
  private static double report(String name, List<MeasuredRun> runs, ProcessBuilder job, long bytes)
      throws IOException, InterruptedException {
    CompletableFuture<Process> started = new CompletableFuture<>();
    CompletableFuture<Long> torn =
        started.thenApplyAsync(p -> tornLines(p.getInputStream(), bytes));
    MeasuredRun checked =
        MeasuredRun.of(job.redirectOutput(ProcessBuilder.Redirect.PIPE), started::complete);
    double seconds = Samples.median(runs.stream().mapToDouble(MeasuredRun::seconds).toArray());
    long peak = runs.stream().mapToLong(MeasuredRun::peakMegabytes).max().orElseThrow();
    System.out.printf(
        "%-14s %5.2f s  %5.0f MB/s  head %3d MB  %,d torn lines%n",
        name, seconds, bytes / 1e6 / seconds, Math.max(peak, checked.peakMegabytes()), torn.join());
    return seconds;
  }

  private static long tornLines(InputStream output, long bytes) {
    byte[] buffer = new byte[1 << 16];
    long total = 0;
    long lineStart = 0;
    long torn = 0;
    try (output) {
      for (int count = output.read(buffer); count > 0; count = output.read(buffer)) {
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n') {
            torn += total + i + 1 - lineStart == LINE.length() ? 0 : 1;
            lineStart = total + i + 1;
          }
        }
        total += count;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (total != bytes) {
      throw new IllegalStateException(total + " bytes arrived, not " + bytes);
    }
    return torn;
  }
}
