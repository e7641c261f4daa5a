package org.jmpirun.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Sysroot;
import org.jmpirun.bench.support.MeasuredRun;
import org.jmpirun.bench.support.Processes;
import org.jmpirun.bench.support.Samples;
import org.jmpirun.bench.support.Table;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.placement.CpuRequest;
import org.jmpirun.launcher.placement.HostListSpelling;
import org.jmpirun.launcher.placement.LauncherStyle;
import org.jmpirun.launcher.placement.Placement;
import org.jmpirun.launcher.placement.PlacementRequest;
import org.jmpirun.launcher.placement.Placer;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.TopologySurveyor;

/**
 * Times a process that maps and binds a rank to every core of a simulated cluster, beside Open MPI
 * 5's launcher doing the same. The argument is the path of that {@code prterun}.
 */
public final class PlacementBenchmark {
  private static final String MACHINE = "package:2 numa:2 l3:1 core:16 pu:2";
  private static final int CORES = 64;
  private static final int RUNS = 3;
  private static final int FEW_HOSTS = 250;
  private static final int MANY_HOSTS = 1_000_000 / CORES;

  private PlacementBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path saved = Files.createTempDirectory("jmpirun-placement");
    Path xml = saved.resolve("topology.xml");
    try {
      Processes.output(Processes.words("lstopo-no-graphics", "-i", MACHINE, xml));
      List<List<String>> commands =
          List.of(
              prterun(arguments.length > 0 ? arguments[0] : "prterun", xml),
              ours(saved, FEW_HOSTS),
              ours(saved, MANY_HOSTS));
      double[][] seconds = new double[commands.size()][RUNS];
      long[] megabytes = new long[commands.size()];
      for (int run = 0; run < RUNS; run++) {
        for (int i = 0; i < commands.size(); i++) {
          MeasuredRun measured =
              MeasuredRun.of(
                  new ProcessBuilder(commands.get(i))
                      .redirectOutput(ProcessBuilder.Redirect.DISCARD));
          seconds[i][run] = measured.seconds();
          megabytes[i] = Math.max(megabytes[i], measured.peakMegabytes());
        }
      }
      print(seconds, megabytes);
    } finally {
      Files.deleteIfExists(xml);
      Files.delete(saved);
    }
  }

  private static void print(double[][] seconds, long[] megabytes) {
    Table table = new Table("Launcher", "Ranks", "Seconds", "Against prterun", "Peak MB");
    int[] hosts = {FEW_HOSTS, FEW_HOSTS, MANY_HOSTS};
    for (int i = 0; i < hosts.length; i++) {
      double median = Samples.median(seconds[i]);
      table.row(
          i == 0 ? "prterun" : "jmpirun",
          String.valueOf(hosts[i] * CORES),
          String.format(Locale.ROOT, "%.2f", median),
          String.format(Locale.ROOT, "%.2f", median / Samples.median(seconds[0])),
          String.valueOf(megabytes[i]));
    }
    table.print();
  }

  private static List<String> prterun(String program, Path xml) {
    return Processes.words(
        List.of(program, "--allow-run-as-root", "--rtos", "donotlaunch"),
        List.of("--prtemca", "ras", "simulator", "--prtemca", "ras_simulator_num_nodes", FEW_HOSTS),
        List.of("--prtemca", "hwloc_use_topo_file", xml),
        List.of("-n", FEW_HOSTS * CORES, "--map-by", "core", "--bind-to", "core", "true"));
  }

  private static List<String> ours(Path saved, int hosts) {
    return Processes.words(Installation.current().childJvm(Place.class.getName()), saved, hosts);
  }

  /** The timed process. Its arguments are a saved machine and how many hosts are like it. */
  public static final class Place {
    private Place() {}

    public static void main(String[] arguments) {
      Topology machine = TopologySurveyor.survey(new Sysroot(Path.of(arguments[0])), Map.of());
      List<Host> hosts = new ArrayList<>();
      List<Topology> topologies = new ArrayList<>();
      for (int host = 0; host < Integer.parseInt(arguments[1]); host++) {
        hosts.add(Host.named("node" + host));
        // As surveys are: equal, but not the same object.
        topologies.add(new Topology(machine.cpus(), machine.allowedCpus(), true));
      }
      OptionalInt none = OptionalInt.empty();
      Optional<String> core = Optional.of("core");
      Placement placement =
          Placer.of(
                  new PlacementRequest(
                      List.of(none),
                      none,
                      core,
                      core,
                      Optional.empty(),
                      Optional.empty(),
                      Optional.empty(),
                      HostListSpelling.HOSTS,
                      Optional.empty(),
                      CpuRequest.NONE,
                      none,
                      false,
                      false,
                      false,
                      Map.of()))
              .place(
                  new Allocation(hosts, "", Optional.empty(), List.of(), none),
                  topologies,
                  LauncherStyle.OPEN_MPI_5);
      if (placement.world().size() != hosts.size() * CORES) {
        throw new IllegalStateException("placed " + placement.world().size() + " ranks");
      }
    }
  }
}
