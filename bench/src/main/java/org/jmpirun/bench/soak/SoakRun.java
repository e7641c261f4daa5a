package org.jmpirun.bench.soak;

import static org.jmpirun.bench.soak.Misbehaviour.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jmpirun.bench.support.NamespaceCluster;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Processes;

/** Runs one job of the soak, strikes it, and judges what becomes of it. */
public final class SoakRun {
  private static final Duration HANG = Duration.ofMinutes(3);
  private static final Duration RECHECK = Duration.ofMillis(200);

  private final SoakJob job;
  private final List<ProcessHandle> listeners;
  private final JobProcesses processes;
  private final SoakOutput output;
  private final Path endFile;
  private final Process head;
  private Optional<CutLink> cut = Optional.empty();

  private SoakRun(SoakJob job, NamespaceCluster cluster) throws IOException {
    this.job = job;
    listeners = cluster.sshds();
    processes = new JobProcesses(job.mark());
    Path files = cluster.folder().resolve("job" + job.number());
    output = new SoakOutput(Path.of(files + ".out"), Path.of(files + ".err"));
    endFile = Path.of(files + ".end");
    head =
        cluster
            .onHead(job.command(endFile))
            .redirectOutput(output.out().toFile())
            .redirectError(output.err().toFile())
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
    } catch (Misbehaviour | IOException | RuntimeException what) {
      return Optional.of(what + "\n" + run.output.lastWords());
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
    if (!job.early() && fault != Fault.TIME_LIMIT) {
      awaitWhileRunning("no output comes", output::hasBegun);
    }
    switch (fault.strike) {
      case NOTHING -> Thread.sleep(job.moment());
      case TERMINATE_HEAD -> headAtTheMoment().destroy();
      case KILL_HEAD -> headAtTheMoment().destroyForcibly();
      case PAUSE_HEAD -> {
        signal(headAtTheMoment(), Signal.STOP);
        Thread.sleep(job.pause());
        signal(head.toHandle(), Signal.CONT);
      }
      case KILL_RANK -> victimAtTheMoment(0).destroyForcibly();
      case KILL_AGENT -> agentAtTheMoment().destroyForcibly();
      case STOP_AGENT -> signal(agentAtTheMoment(), Signal.STOP);
      case CLOSE_LINK -> loginOf(agentAtTheMoment()).destroyForcibly();
      case CUT_LINK -> cut = Optional.of(cutLinkOf(agentAtTheMoment()));
      case CUT_LINK_BRIEFLY -> {
        CutLink blip = cutLinkOf(agentAtTheMoment());
        Thread.sleep(job.pause());
        blip.mend();
      }
    }
    if (fault == Fault.PEER_FAILED_FIRST) {
      rankOf(0, 0).destroyForcibly();
    }
    // Told to end any sooner, the ranks could get there before the fault does.
    if (fault.restarts()) {
      awaitWhileRunning("it does not restart", () -> output.says("restart 1 of"));
      rankOf(job.victim(), 1);
    } else if (fault.isOutlived()) {
      awaitWhileRunning("it does not shrink", () -> output.says(Allreducer.SHRANK + 1));
    }
    if (fault == Fault.RESTARTS_USED_UP) {
      victimAtTheMoment(1).destroyForcibly();
    } else if (fault.exitCode == 0) {
      Files.createFile(endFile);
    }
  }

  private ProcessHandle headAtTheMoment() throws InterruptedException, Misbehaviour {
    Thread.sleep(job.moment());
    require(head.isAlive(), "it ended unstruck");
    return head.toHandle();
  }

  private ProcessHandle rankOf(int rank, int attempt) throws InterruptedException, Misbehaviour {
    ProcessHandle[] found = {null};
    awaitWhileRunning(
        "its rank does not start",
        () -> {
          found[0] = processes.rank(rank, attempt).orElse(null);
          return found[0] != null;
        });
    return found[0];
  }

  private ProcessHandle victimAtTheMoment(int attempt) throws InterruptedException, Misbehaviour {
    ProcessHandle victim = rankOf(job.victim(), attempt);
    Thread.sleep(job.moment());
    require(victim.isAlive(), "its rank ended unstruck");
    return victim;
  }

  private ProcessHandle agentAtTheMoment() throws InterruptedException, Misbehaviour {
    return parentOf(victimAtTheMoment(0));
  }

  private CutLink cutLinkOf(ProcessHandle agent)
      throws IOException, InterruptedException, Misbehaviour {
    return CutLink.of(agent, parentOf(loginOf(agent)));
  }

  /** The sshd that serves the process's connection. */
  private ProcessHandle loginOf(ProcessHandle process) throws Misbehaviour {
    ProcessHandle parent = parentOf(process);
    return listeners.contains(parent) ? process : loginOf(parent);
  }

  private static ProcessHandle parentOf(ProcessHandle process) throws Misbehaviour {
    return process.parent().orElseThrow(() -> new Misbehaviour("a process ended unstruck"));
  }

  private static void signal(ProcessHandle process, Signal signal) {
    Processes.signal((int) process.pid(), signal.number());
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
    output.check(job);
    require(eventually(() -> processes.all().findAny().isEmpty()), "its processes live on");
  }

  /** What a failed job leaves running would slow all later ones. */
  private void cleanUp() throws IOException, InterruptedException {
    head.destroyForcibly();
    processes.all().forEach(ProcessHandle::destroyForcibly);
    if (cut.isPresent()) {
      cut.get().mend();
    }
    Files.delete(output.out());
  }
}
