package org.jmpirun.bench.scale;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jmpirun.base.Installation;
import org.jmpirun.bench.support.NamespaceCluster;
import org.jmpirun.bench.support.Processes;

/** A head in a namespace of its own, inside an LSF job whose hosts {@link SimulatedHosts} plays. */
public final class SimulatedCluster implements AutoCloseable {
  private final Scenario scenario;
  private final NamespaceCluster cluster = new NamespaceCluster(0);

  public SimulatedCluster(Scenario scenario) throws IOException {
    this.scenario = scenario;
    Path blaunch = cluster.folder().resolve("blaunch");
    Files.writeString(blaunch, "#!/bin/sh\nexec \"$JAVA_HOME/bin/java\" $SIMULATOR \"$@\"\n");
    Files.setPosixFilePermissions(blaunch, PosixFilePermissions.fromString("rwx------"));
  }

  /** What a real agent's ranks run. It is linked to MPICH so that jmpirun offers it PMI-1 alone. */
  public List<String> program() throws IOException, InterruptedException {
    Path rank = cluster.folder().resolve("rank");
    Path source = Installation.current().home().resolve("bench/src/main/c/pmi1-rank.c");
    Processes.output(Processes.words("mpicc.mpich", "-Wl,--no-as-needed", "-o", rank, source));
    return scenario == Scenario.PMI1 ? Processes.words(rank) : Processes.words("env", rank);
  }

  public ProcessBuilder onHead(List<String> command, int hosts, int slotsEach) {
    ProcessBuilder job = cluster.onHead(command);
    Map<String, String> environment = job.environment();
    environment.put("LSB_JOBID", "1");
    environment.put("LSF_BINDIR", cluster.folder().toString());
    environment.put(
        "LSB_MCPU_HOSTS",
        IntStream.range(0, hosts)
            .mapToObj(host -> "sim" + host + " " + slotsEach)
            .collect(Collectors.joining(" ")));
    environment.put("CLASSPATH", System.getProperty("java.class.path"));
    environment.put(
        "SIMULATOR",
        "--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -Xms1g %s %s"
            .formatted(SimulatedHosts.class.getName(), scenario));
    return job;
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }
}
