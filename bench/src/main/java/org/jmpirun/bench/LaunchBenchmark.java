package org.jmpirun.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jmpirun.bench.launch.Race;
import org.jmpirun.bench.launch.Races;
import org.jmpirun.bench.support.NamespaceCluster;
import org.jmpirun.bench.support.Table;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times whole jobs, from the shell to the last exit, beside other launchers. */
@Command(name = "bench/run launch", mixinStandardHelpOptions = true)
public final class LaunchBenchmark implements Callable<Integer> {
  @Option(names = "--rounds", description = "Runs of each command. Default: 9.")
  private int rounds = 9;

  @Option(names = "--upstream", paramLabel = "JAR", description = "Open MPI's own mpi.jar.")
  private @Nullable Path upstreamJar;

  @Option(names = "--ssh", description = "Run on SSH hosts in namespaces instead. Needs root.")
  private boolean ssh;

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "N",
      description = "How many ranks, or SSH hosts. Default: 2,8.")
  private List<Integer> sizes = List.of(2, 8);

  @Option(names = "--mpirun-only", description = "Leave out the other peers.")
  private boolean mpirunOnly;

  private final Table table =
      new Table("Job", "jmpirun", "mpirun", "mpirun, our settings", "Hydra on MPICH");

  public static void main(String[] args) {
    System.exit(new CommandLine(new LaunchBenchmark()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Races races = new Races();
    if (ssh) {
      runOverSsh(races);
    } else {
      runHere(races);
    }
    System.out.println("Median of " + rounds + " runs, and jmpirun's time over the peer's:");
    table.print();
    return 0;
  }

  private void runHere(Races races) throws IOException, InterruptedException {
    List<Race> all = new ArrayList<>();
    for (int ranks : sizes) {
      races.cOnMpich(ranks).filter(_ -> !mpirunOnly).ifPresent(all::add);
      all.addAll(List.of(races.c(ranks), races.java(ranks, Optional.empty())));
      if (upstreamJar != null) {
        all.add(races.java(ranks, Optional.of(upstreamJar)));
      }
    }
    for (Race race : all) {
      run(race);
    }
  }

  private void runOverSsh(Races races) throws IOException, InterruptedException {
    try (NamespaceCluster cluster = new NamespaceCluster(Collections.max(sizes))) {
      for (int hosts : sizes) {
        run(races.overSsh(cluster.hosts().subList(0, hosts), cluster.onHead(List.of()).command()));
      }
    }
  }

  private void run(Race race) throws IOException, InterruptedException {
    table.row((mpirunOnly ? race.withFirstPeerOnly() : race).run(rounds));
  }
}
