package org.jmpirun.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jmpirun.base.Installation;
import org.jmpirun.bench.scale.Scenario;
import org.jmpirun.bench.scale.SimulatedHosts;
import org.jmpirun.bench.scale.SimulatedSurvey;
import org.jmpirun.bench.support.MeasuredRun;
import org.jmpirun.bench.support.NamespaceCluster;

/**
 * Runs the real command on many hosts, at a tenth of the size and at full size. The first argument
 * is {@code ssh}, a {@link Scenario}, or {@code simulated} for the two usual ones; the second is
 * the number of hosts. Without any, it does {@code simulated} and {@code ssh}.
 */
public final class ScaleBenchmark {
  private static final int SIMULATED_HOSTS = 1024;
  private static final int SSH_HOSTS = 64;
  private static final Path HOME = Installation.current().home();
  private static final String JMPIRUN = HOME.resolve("bin/jmpirun").toString();

  /** All hosts share this machine's cores, so each is far slower than a real one. */
  private static final String PATIENCE = "--host-timeout=5m";

  private ScaleBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> kinds = arguments.length > 0 ? List.of(arguments[0]) : List.of("simulated", "ssh");
    for (String kind : kinds) {
      int usual = kind.equals("ssh") ? SSH_HOSTS : SIMULATED_HOSTS;
      int hosts = arguments.length > 1 ? Integer.parseInt(arguments[1]) : usual;
      switch (kind) {
        case "ssh" -> overSsh(hosts);
        case "simulated" -> {
          simulate(Scenario.PMIX, hosts);
          simulate(Scenario.PMI1, hosts);
        }
        default -> simulate(Scenario.valueOf(kind.toUpperCase(Locale.ROOT)), hosts);
      }
    }
  }

  private static List<Integer> tenthAndAll(int hosts) {
    return List.of(Math.ceilDiv(hosts, 10), hosts);
  }

  private static void simulate(Scenario scenario, int mostHosts)
      throws IOException, InterruptedException {
    try (NamespaceCluster cluster = new NamespaceCluster(0)) {
      Path blaunch = cluster.folder().resolve("blaunch");
      Files.writeString(blaunch, "#!/bin/sh\nexec \"$JAVA_HOME/bin/java\" $SIMULATOR \"$@\"\n");
      Files.setPosixFilePermissions(blaunch, PosixFilePermissions.fromString("rwx------"));
      String rank = HOME.resolve("bench/pmi1-rank").toString();
      for (int hosts : tenthAndAll(mostHosts)) {
        ProcessBuilder job = cluster.onHead(List.of(JMPIRUN, PATIENCE, rank));
        job.environment().putAll(allocation(hosts, cluster.folder(), scenario));
        measure(hosts + " simulated hosts, " + scenario, job, hosts * SimulatedSurvey.CORES);
      }
    }
  }

  private static Map<String, String> allocation(int hosts, Path programs, Scenario scenario) {
    return Map.of(
        "LSB_JOBID", "1",
        "LSF_BINDIR", programs.toString(),
        "LSB_MCPU_HOSTS",
            IntStream.range(0, hosts)
                .mapToObj(host -> "simulated" + host + " " + SimulatedSurvey.CORES)
                .collect(Collectors.joining(" ")),
        "CLASSPATH", System.getProperty("java.class.path"),
        "SIMULATOR",
            "--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC %s %s"
                .formatted(SimulatedHosts.class.getName(), scenario));
  }

  private static void overSsh(int mostHosts) throws IOException, InterruptedException {
    try (NamespaceCluster cluster = new NamespaceCluster(mostHosts)) {
      // Each rank reports the peak memory of its parent, which is the agent.
      String rank = "sleep 1; grep VmHWM /proc/$PPID/status";
      for (int hosts : tenthAndAll(mostHosts)) {
        String names = String.join(",", cluster.hosts().subList(0, hosts));
        List<String> words =
            List.of(JMPIRUN, PATIENCE, "--ppn=1", "--hosts", names, "sh", "-c", rank);
        measure(hosts + " hosts over SSH", cluster.onHead(words), hosts);
      }
    }
  }

  /** Each rank prints one line. */
  private static void measure(String title, ProcessBuilder job, int ranks)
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
    System.out.printf(
        "%s: %.1f s, head %.1f CPU-s and %d MB%s%n",
        title, run.seconds(), run.cpuSeconds(), run.peakMegabytes(), agent);
  }
}
