package org.jmpirun.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jmpirun.base.Sysroot;
import org.jmpirun.bench.soak.Fault;
import org.jmpirun.bench.soak.SoakJob;
import org.jmpirun.bench.soak.SoakRun;
import org.jmpirun.bench.support.NamespaceCluster;

/**
 * Runs mixed jobs, several at once, and kills, cuts or pauses their parts at random moments. It
 * fails on a hang, a wrong exit code, a lost line or anything left behind. The arguments are the
 * number of jobs, the seed, and the {@link Fault}s to draw from if not all.
 */
public final class SoakBenchmark {
  private static final int JOBS = 300;
  private static final int AT_ONCE = 8;
  private static final int HOSTS = 3;

  private SoakBenchmark() {}

  public static void main(String[] arguments)
      throws IOException, InterruptedException, ExecutionException {
    int count = arguments.length > 0 ? Integer.parseInt(arguments[0]) : JOBS;
    Random random = new Random(arguments.length > 1 ? Long.parseLong(arguments[1]) : 1);
    List<Fault> drawn =
        arguments.length > 2
            ? Stream.of(arguments).skip(2).map(Fault::valueOf).toList()
            : List.of(Fault.values());
    List<SoakJob> jobs = new ArrayList<>();
    Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
    for (int number = 0; number < count; number++) {
      jobs.add(SoakJob.random(number, drawn, random));
      faults.merge(jobs.getLast().fault(), 1, Integer::sum);
    }
    int failed;
    List<String> left;
    try (NamespaceCluster cluster = new NamespaceCluster(HOSTS)) {
      List<ProcessHandle> hosts = cluster.sshds();
      // A checkout below /tmp is mounted into each host's own /tmp.
      List<String> before = contents(hosts);
      failed = runAll(jobs, cluster);
      SoakRun.eventually(() -> before.containsAll(contents(hosts)));
      left = contents(hosts).stream().filter(item -> !before.contains(item)).toList();
    }
    System.out.println(count + " jobs " + faults + ": " + failed + " failed; left behind: " + left);
    System.exit(failed == 0 && left.isEmpty() ? 0 : 1);
  }

  private static int runAll(List<SoakJob> jobs, NamespaceCluster cluster)
      throws InterruptedException, ExecutionException {
    int failed = 0;
    try (ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE)) {
      List<Future<Boolean>> verdicts =
          jobs.stream().map(job -> pool.submit(() -> passes(job, cluster))).toList();
      for (Future<Boolean> verdict : verdicts) {
        failed += verdict.get() ? 0 : 1;
      }
    }
    return failed;
  }

  private static boolean passes(SoakJob job, NamespaceCluster cluster)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Optional<String> problem = SoakRun.run(job, cluster);
    String timed = "%s, %.1f s".formatted(job, (System.nanoTime() - start) / 1e9);
    System.out.println(problem.map(what -> "FAILED " + timed + ": " + what).orElse("ok " + timed));
    return problem.isEmpty();
  }

  /** The files and processes on the hosts, each of which is given by its sshd. */
  private static List<String> contents(List<ProcessHandle> hosts) {
    List<String> found = new ArrayList<>();
    for (ProcessHandle sshd : hosts) {
      for (String folder : List.of("tmp", "dev/shm")) {
        Sysroot.LIVE.list("proc/" + sshd.pid() + "/root/" + folder).stream()
            .map(name -> "/" + folder + "/" + name)
            .forEach(found::add);
      }
      ProcessHandle.allProcesses()
          .filter(process -> !process.equals(sshd) && sharesNetwork(process, sshd))
          .forEach(process -> found.add(process.info().commandLine().orElse("a process")));
    }
    return found;
  }

  private static boolean sharesNetwork(ProcessHandle one, ProcessHandle other) {
    try {
      return Files.isSameFile(network(one), network(other));
    } catch (IOException ended) {
      return false;
    }
  }

  private static Path network(ProcessHandle process) {
    return Path.of("/proc/" + process.pid() + "/ns/net");
  }
}
