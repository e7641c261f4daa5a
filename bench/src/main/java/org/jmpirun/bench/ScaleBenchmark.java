package org.jmpirun.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jmpirun.base.Installation;
import org.jmpirun.bench.scale.Scenario;
import org.jmpirun.bench.scale.SimulatedCluster;
import org.jmpirun.bench.support.MeasuredRun;
import org.jmpirun.bench.support.NamespaceCluster;
import org.jmpirun.bench.support.Processes;

/**
 * Runs the real command on many hosts, at a tenth of the size and at full size. The first argument
 * is {@code ssh}, {@code plan}, a {@link Scenario}, or {@code simulated} for the two usual ones;
 * the second is the number of hosts. Without any, it does {@code simulated} and {@code ssh}.
 */
public final class ScaleBenchmark {
  private static final int SSH_HOSTS = 64;
  private static final int SIMULATED_HOSTS = 1024;
  private static final int SIMULATED_RANKS_EACH = 64;
  private static final int PLANNED_HOSTS = 10_000;
  private static final int PLANNED_RANKS_EACH = 100;
  private static final Path HOME = Installation.current().home();
  private static final String JMPIRUN = HOME.resolve("bin/jmpirun").toString();

  /** All hosts share this machine's cores, so each is far slower than a real one. */
  private static final String LONG_TIMEOUT = "--connect-timeout=5m";

  private ScaleBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> kinds = arguments.length > 0 ? List.of(arguments[0]) : List.of("simulated", "ssh");
    OptionalInt hosts = Stream.of(arguments).skip(1).mapToInt(Integer::parseInt).findFirst();
    for (String kind : kinds) {
      switch (kind) {
        case "ssh" -> overSsh(hosts.orElse(SSH_HOSTS));
        case "plan" -> plan(hosts.orElse(PLANNED_HOSTS));
        case "simulated" -> {
          simulate(Scenario.PMIX, hosts.orElse(SIMULATED_HOSTS));
          simulate(Scenario.PMI1, hosts.orElse(SIMULATED_HOSTS));
        }
        default ->
            simulate(
                Scenario.valueOf(kind.toUpperCase(Locale.ROOT)), hosts.orElse(SIMULATED_HOSTS));
      }
    }
  }

  private static List<Integer> tenthAndAll(int hosts) {
    return List.of(Math.ceilDiv(hosts, 10), hosts);
  }

  private static void simulate(Scenario scenario, int mostHosts)
      throws IOException, InterruptedException {
    try (SimulatedCluster cluster = new SimulatedCluster(scenario)) {
      List<String> command = Processes.words(JMPIRUN, LONG_TIMEOUT, cluster.program());
      List<MeasuredRun> runs = new ArrayList<>();
      for (int hosts : tenthAndAll(mostHosts)) {
        ProcessBuilder job = cluster.onHead(command, hosts, SIMULATED_RANKS_EACH);
        runs.add(
            measure(hosts + " simulated hosts, " + scenario, job, hosts * SIMULATED_RANKS_EACH));
      }
      printGrowth(runs.getFirst(), runs.getLast());
    }
  }

  /** Prints the whole report, whose last line has the time of each phase. */
  private static void plan(int mostHosts) throws IOException, InterruptedException {
    try (SimulatedCluster cluster = new SimulatedCluster(Scenario.PMIX)) {
      List<String> command = List.of(JMPIRUN, LONG_TIMEOUT, "--dry-run", "true");
      for (int hosts : tenthAndAll(mostHosts)) {
        ProcessBuilder job = cluster.onHead(command, hosts, PLANNED_RANKS_EACH);
        MeasuredRun run = MeasuredRun.of(job.redirectOutput(ProcessBuilder.Redirect.INHERIT));
        System.out.println("A dry run on " + hosts + " simulated hosts: " + describe(run));
      }
    }
  }

  private static void overSsh(int mostHosts) throws IOException, InterruptedException {
    try (NamespaceCluster cluster = new NamespaceCluster(mostHosts)) {
      // Each rank reports the peak memory of its parent, which is the agent.
      String rank = "sleep 1; grep VmHWM /proc/$PPID/status";
      for (int hosts : tenthAndAll(mostHosts)) {
        String names = String.join(",", cluster.hosts().subList(0, hosts));
        List<String> words =
            List.of(JMPIRUN, LONG_TIMEOUT, "--ppn=1", "--hosts", names, "sh", "-c", rank);
        measure(hosts + " hosts over SSH", cluster.onHead(words), hosts);
      }
    }
  }

  /** Each rank prints one line. */
  private static MeasuredRun measure(String title, ProcessBuilder job, int ranks)
      throws IOException, InterruptedException {
    Path output = job.directory().toPath().resolve("output");
    MeasuredRun run = MeasuredRun.of(job.redirectOutput(output.toFile()));
    List<String> lines = Files.readAllLines(output);
    if (lines.size() != ranks) {
      throw new IOException(ranks + " ranks printed " + lines.size() + " lines");
    }
    String agent =
        lines.stream()
            .filter(line -> line.startsWith("VmHWM:"))
            .map(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1_000_000)
            .max(Long::compare)
            .map(megabytes -> ", largest agent " + megabytes + " MB")
            .orElse("");
    System.out.println(title + ": " + describe(run) + agent);
    return run;
  }

  private static void printGrowth(MeasuredRun tenth, MeasuredRun all) {
    System.out.printf(
        "Ten times the hosts: %.1f times the time; for the head %.1f the CPU time, %.1f the memory and %.1f the bytes%n",
        all.seconds() / tenth.seconds(),
        all.cpuSeconds() / tenth.cpuSeconds(),
        (double) all.peakMegabytes() / tenth.peakMegabytes(),
        (double) all.writtenBytes() / tenth.writtenBytes());
  }

  private static String describe(MeasuredRun run) {
    return "%.1f s, head %.1f CPU-s and %d MB, %d MB sent"
        .formatted(
            run.seconds(), run.cpuSeconds(), run.peakMegabytes(), run.writtenBytes() / 1_000_000);
  }
}
