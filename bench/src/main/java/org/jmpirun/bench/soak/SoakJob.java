package org.jmpirun.bench.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Sysroot;
import org.jmpirun.bench.support.NamespaceCluster;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Processes;

/**
 * One job of the soak. A job with a fault would run for ever, so only one exit code is right.
 *
 * @param moment when the fault strikes: after the start for the head, else after the victim's rank
 *     has appeared
 */
public record SoakJob(
    int number,
    Program program,
    String hosts,
    String bootstrap,
    Fault fault,
    int victim,
    Duration moment) {
  private static final int RANKS = 2;
  private static final int LATEST_MOMENT_MILLIS = 2500;
  private static final int LINES_SHOWN = 10;
  private static final Duration HANG = Duration.ofMinutes(3);
  private static final Duration RECHECK = Duration.ofMillis(100);

  /** What the ranks run. */
  public enum Program {
    JAVA_MPI,
    WRAPPER_WITH_STRAY_CHILD,
    TALKER
  }

  public static SoakJob random(int number, RandomGenerator random) {
    Fault fault = pick(List.of(Fault.values()), random);
    List<String> layouts = List.of("n1,n2", "n3:2", "head,n2", "head:2");
    return new SoakJob(
        number,
        pick(List.of(Program.values()), random),
        pick(fault.needsAnotherHost() ? layouts.subList(0, 3) : layouts, random),
        pick(List.of("ssh", "openssh"), random),
        fault,
        fault.needsAnotherHost() ? RANKS - 1 : random.nextInt(RANKS),
        Duration.ofMillis(1 + random.nextInt(LATEST_MOMENT_MILLIS)));
  }

  /** Returns what went wrong, if anything did. */
  public Optional<String> run(NamespaceCluster cluster) throws IOException, InterruptedException {
    Path out = Files.createTempFile("soak", ".out");
    Path err = Files.createTempFile("soak", ".err");
    Process head =
        cluster.onHead(command()).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      head.getOutputStream().close();
      Optional<ProcessHandle> frozen = strike(head);
      Optional<String> problem = judge(head, out);
      frozen.ifPresent(ProcessHandle::destroyForcibly);
      if (problem.isEmpty()) {
        return problem;
      }
      String said = lastLines(out) + "\n" + Files.readString(err);
      return Optional.of(this + ": " + problem.get() + "\n" + said);
    } finally {
      head.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** A JVM that fails to start says why on stdout, where a talker also prints by the megabyte. */
  private static String lastLines(Path out) throws IOException {
    List<String> lines = Files.readAllLines(out);
    return String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()));
  }

  private List<String> command() {
    Path home = Installation.current().home();
    List<String> words = new ArrayList<>(List.of(home.resolve("bin/jmpirun").toString()));
    words.addAll(List.of("-n", "" + RANKS, "--hosts", hosts, "--bootstrap", bootstrap));
    words.addAll(
        List.of("-x", mark(), "--mca", "mpi_yield_when_idle", "1", "--connect-timeout=1m"));
    words.add(fault == Fault.LINK_SILENT ? "--host-timeout=8s" : "--host-timeout=1m");
    if (fault == Fault.TIME_LIMIT) {
      words.add("--timeout=" + (1 + moment.toSeconds()) + "s");
    }
    String rounds = fault == Fault.NONE ? "3" : "1000000000";
    String pause = fault == Fault.NONE ? "0" : "1000000";
    String jar = home.resolve("bench/bench.jar").toString();
    String talk = "for _ in $(seq 20); do seq 5000; sleep 0.1; done; sleep " + pause;
    // A job that succeeds spares a child in its own session, so there it only leaves its group.
    String stray = fault == Fault.NONE ? "timeout 1000000 sleep 1000000" : "setsid sleep 1000000";
    words.addAll(
        switch (program) {
          case JAVA_MPI -> List.of("-cp", jar, Allreducer.class.getName(), rounds);
          case WRAPPER_WITH_STRAY_CHILD ->
              List.of("sh", "-c", stray + " & sleep " + pause + "; echo $JMPIRUN_SIZE");
          case TALKER -> List.of("sh", "-c", talk + "; echo $JMPIRUN_SIZE");
        });
    return words;
  }

  /** Returns the process that was frozen to silence a link. */
  private Optional<ProcessHandle> strike(Process head) throws InterruptedException {
    if (fault == Fault.RANK_KILLED || fault.needsAnotherHost()) {
      eventually(() -> !head.isAlive() || victimRank().isPresent());
    }
    Thread.sleep(moment);
    Optional<ProcessHandle> agent = victimRank().flatMap(ProcessHandle::parent);
    Optional<ProcessHandle> sshd = agent.flatMap(ProcessHandle::parent);
    switch (fault) {
      case NONE, TIME_LIMIT -> {}
      case HEAD_TERMINATED -> head.destroy();
      case HEAD_KILLED -> head.destroyForcibly();
      case RANK_KILLED -> victimRank().ifPresent(ProcessHandle::destroyForcibly);
      case AGENT_KILLED -> agent.ifPresent(ProcessHandle::destroyForcibly);
      case LINK_CLOSED -> sshd.ifPresent(ProcessHandle::destroyForcibly);
      case LINK_SILENT ->
          sshd.ifPresent(p -> Processes.signal((int) p.pid(), Signal.STOP.number()));
    }
    return sshd.filter(_ -> fault == Fault.LINK_SILENT);
  }

  private Optional<String> judge(Process head, Path out) throws IOException, InterruptedException {
    if (!head.waitFor(HANG)) {
      return Optional.of("it hangs");
    }
    if (head.exitValue() != fault.exitCode) {
      return Optional.of("exit code " + head.exitValue() + ", not " + fault.exitCode);
    }
    if (fault == Fault.NONE && !Files.readString(out).endsWith(RANKS + "\n")) {
      return Optional.of("its last line is missing");
    }
    return eventually(() -> ProcessHandle.allProcesses().noneMatch(p -> has(p, mark())))
        ? Optional.empty()
        : Optional.of("its processes live on");
  }

  private Optional<ProcessHandle> victimRank() {
    return ProcessHandle.allProcesses()
        .filter(process -> has(process, mark()) && has(process, "JMPIRUN_RANK=" + victim))
        .filter(p -> p.parent().flatMap(q -> q.info().command()).orElse("").endsWith("/java"))
        .min(Comparator.comparing(process -> process.info().startInstant().orElse(Instant.MAX)));
  }

  private String mark() {
    return "SOAK_JOB=" + ProcessHandle.current().pid() + "." + number;
  }

  private static boolean has(ProcessHandle process, String variable) {
    String environment = Sysroot.LIVE.read("proc/" + process.pid() + "/environ").orElse("");
    return ("\0" + environment).contains("\0" + variable + "\0");
  }

  /** Whether the condition came true before it would count as a hang. */
  public static boolean eventually(BooleanSupplier condition) throws InterruptedException {
    Instant deadline = Instant.now().plus(HANG);
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        return false;
      }
      Thread.sleep(RECHECK);
    }
    return true;
  }

  private static <T> T pick(List<T> choices, RandomGenerator random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
