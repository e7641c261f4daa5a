package org.jmpirun.bench.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jmpirun.bench.support.NamespaceCluster;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Processes;

/** Runs one job of the soak, strikes it, and judges what becomes of it. */
public final class SoakRun {
  private static final int LINES_SHOWN = 10;
  private static final Duration HANG = Duration.ofMinutes(3);
  private static final Duration RECHECK = Duration.ofMillis(200);

  /** The job did not do as it should. */
  private static final class Misbehaviour extends Exception {
    private static final long serialVersionUID = 1;

    Misbehaviour(String what) {
      super(what);
    }
  }

  private final SoakJob job;
  private final JobProcesses processes;
  private final Path out;
  private final Path err;
  private final Path endFile;
  private final Process head;
  private Optional<CutLink> cut = Optional.empty();

  private SoakRun(SoakJob job, NamespaceCluster cluster) throws IOException {
    this.job = job;
    processes = new JobProcesses(job.mark());
    out = cluster.folder().resolve(job.number() + ".out");
    err = cluster.folder().resolve(job.number() + ".err");
    endFile = cluster.folder().resolve(job.number() + ".end");
    head =
        cluster
            .onHead(job.command(endFile))
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    head.getOutputStream().close();
  }

  /** Returns what went wrong, if anything did. */
  public static Optional<String> run(SoakJob job, NamespaceCluster cluster)
      throws IOException, InterruptedException {
    SoakRun run = new SoakRun(job, cluster);
    try {
      run.strike();
      run.judge();
      return Optional.empty();
    } catch (Misbehaviour what) {
      return Optional.of(job + ": " + what.getMessage() + "\n" + run.lastWords());
    } finally {
      run.cleanUp();
    }
  }

  /** Whether the condition came true before it would count as a hang. */
  public static boolean eventually(BooleanSupplier condition) throws InterruptedException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > HANG.toNanos()) {
        return false;
      }
      Thread.sleep(RECHECK);
    }
    return true;
  }

  private void strike() throws IOException, InterruptedException, Misbehaviour {
    Fault fault = job.fault();
    if (fault.exitCode == 0 || fault.restarts()) {
      // Output shows that the launch is over, whose failures are never retried.
      awaitWhileRunning("no output comes", () -> out.toFile().length() > 0);
    }
    switch (fault.strike) {
      case NOTHING -> Thread.sleep(job.moment());
      case TERMINATE_HEAD -> headAtTheMoment().destroy();
      case KILL_HEAD -> headAtTheMoment().destroyForcibly();
      case PAUSE_HEAD -> {
        Processes.signal((int) headAtTheMoment().pid(), Signal.STOP.number());
        Thread.sleep(job.pause());
        Processes.signal((int) head.pid(), Signal.CONT.number());
      }
      case KILL_RANK -> victimAtTheMoment(0).destroyForcibly();
      case KILL_AGENT -> parentOf(victimAtTheMoment(0)).destroyForcibly();
      case CLOSE_LINK -> parentOf(parentOf(victimAtTheMoment(0))).destroyForcibly();
      case CUT_LINK -> cut = Optional.of(CutLink.of(parentOf(victimAtTheMoment(0))));
      case CUT_LINK_BRIEFLY -> {
        CutLink blip = CutLink.of(parentOf(victimAtTheMoment(0)));
        Thread.sleep(job.pause());
        blip.mend();
      }
    }
    if (fault.restarts()) {
      awaitRestart();
    }
    if (fault == Fault.RESTARTS_USED_UP) {
      victimAtTheMoment(1).destroyForcibly();
    } else if (fault.exitCode == 0) {
      Files.createFile(endFile);
    }
  }

  private void awaitRestart() throws InterruptedException, Misbehaviour {
    awaitWhileRunning("it does not restart", () -> processes.ofAttempt(1).findAny().isPresent());
    require(processes.ofAttempt(0).findAny().isEmpty(), "two attempts run at once");
  }

  private ProcessHandle headAtTheMoment() throws InterruptedException {
    Thread.sleep(job.moment());
    return head.toHandle();
  }

  private ProcessHandle victimAtTheMoment(int attempt) throws InterruptedException, Misbehaviour {
    awaitWhileRunning(
        "its rank does not start", () -> processes.rank(job.victim(), attempt).isPresent());
    Thread.sleep(job.moment());
    return processes
        .rank(job.victim(), attempt)
        .orElseThrow(() -> new Misbehaviour("its rank ended unstruck"));
  }

  private static ProcessHandle parentOf(ProcessHandle process) throws Misbehaviour {
    return process.parent().orElseThrow(() -> new Misbehaviour("a process ended unstruck"));
  }

  private void awaitWhileRunning(String otherwise, BooleanSupplier condition)
      throws InterruptedException, Misbehaviour {
    require(eventually(() -> !head.isAlive() || condition.getAsBoolean()), otherwise);
    require(head.isAlive(), otherwise + ", and it has ended");
  }

  private void judge() throws IOException, InterruptedException, Misbehaviour {
    require(head.waitFor(HANG), "it hangs");
    int expected = job.fault().exitCode;
    require(head.exitValue() == expected, "exit code " + head.exitValue() + ", not " + expected);
    for (int rank = 0; expected == 0 && rank < SoakJob.RANKS; rank++) {
      if (rank != job.victim() || !job.fault().isOutlived()) {
        checkLines("[" + rank + "] ");
      }
    }
    require(eventually(() -> processes.all().findAny().isEmpty()), "its processes live on");
  }

  /** The rank must have counted from 1 with no gap or repeat. A struck attempt may end anyhow. */
  private void checkLines(String label) throws IOException, Misbehaviour {
    List<String> lines = new ArrayList<>(Files.readAllLines(out));
    lines.removeIf(line -> !line.startsWith(label));
    String last = lines.isEmpty() ? "" : lines.removeLast();
    require(last.startsWith(label + "of "), label + "lacks its last line");
    int count = Integer.parseInt(last.substring(last.lastIndexOf(' ') + 1));
    int earlier = lines.size() - count;
    require(
        job.fault().restarts() ? earlier >= 0 : earlier == 0,
        label + "has " + lines.size() + " lines of " + count);
    for (int n = 1; n <= count; n++) {
      require(lines.get(earlier + n - 1).equals(label + n), label + "lacks line " + n);
    }
  }

  private static void require(boolean condition, String otherwise) throws Misbehaviour {
    if (!condition) {
      throw new Misbehaviour(otherwise);
    }
  }

  /** A JVM that fails to start says why on stdout, where a talker also prints by the megabyte. */
  private String lastWords() throws IOException {
    List<String> lines = Files.readAllLines(out);
    return String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()))
        + "\n"
        + Files.readString(err);
  }

  private void cleanUp() throws IOException, InterruptedException {
    head.destroyForcibly();
    if (cut.isPresent()) {
      cut.get().mend();
    }
    for (Path file : List.of(out, err, endFile)) {
      Files.deleteIfExists(file);
    }
  }
}
