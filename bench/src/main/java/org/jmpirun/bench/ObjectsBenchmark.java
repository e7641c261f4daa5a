package org.jmpirun.bench;

import static org.jmpirun.bench.support.Table.figure;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Installation;
import org.jmpirun.bench.bindings.ObjectPingPong;
import org.jmpirun.bench.support.Processes;
import org.jmpirun.bench.support.Samples;
import org.jmpirun.bench.support.Table;

/**
 * Ping-pongs of objects beside Debian's mpi4py on the same Open MPI, and of a large array as an
 * object beside its plain send: {@code bench/run objects [REPEATS]}.
 */
public final class ObjectsBenchmark {
  private static final int ROUNDS = 3;
  private static final String DEFAULT_REPEATS = "500";

  /** The one-way times in microseconds, by the names that the ranks print. */
  private final Map<String, List<Double>> times = new LinkedHashMap<>();

  private ObjectsBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length > 1 || (args.length == 1 && !args[0].matches("[1-9]\\d{0,4}"))) {
      System.err.println("usage: bench/run objects [REPEATS], with 1 to 99999 trips in a batch");
      System.exit(2);
    }
    String repeats = args.length == 0 ? DEFAULT_REPEATS : args[0];
    Path home = Installation.current().home();
    Path script = home.resolve("bench/python/object_ping_pong.py");
    ObjectsBenchmark benchmark = new ObjectsBenchmark();
    for (int round = 0; round < ROUNDS; round++) {
      benchmark.run(
          home, "-cp", home.resolve("bench/bench.jar"), ObjectPingPong.class.getName(), repeats);
      benchmark.run(home, "/usr/bin/python3", script, repeats);
    }
    Table table = new Table("Object", "Ours, us", "Peer", "Peer, us", "Ratio");
    benchmark.compare(table, "String", "mpi4py str");
    benchmark.compare(table, "Integer", "mpi4py int");
    benchmark.compare(table, "record", "mpi4py dataclass");
    benchmark.compare(table, "ArrayList", "mpi4py list");
    benchmark.compare(table, "HashMap", "mpi4py dict");
    benchmark.compare(table, "1 MiB double[]", "send and recv");
    table.print();
  }

  private void run(Path home, Object... program) throws IOException, InterruptedException {
    String output =
        Processes.output(
            Processes.words(
                home.resolve("bin/jmpirun"), "--mpi", "openmpi", "-n", 2, List.of(program)));
    for (String line : output.lines().filter(each -> each.contains("\t")).toList()) {
      String[] cells = line.split("\t", 2);
      times.computeIfAbsent(cells[0], _ -> new ArrayList<>()).add(Double.valueOf(cells[1]));
    }
  }

  private void compare(Table table, String ours, String peer) {
    table.row(
        ours,
        figure(median(ours)),
        peer,
        figure(median(peer)),
        figure(median(ours) / median(peer)));
  }

  private double median(String name) {
    return Samples.median(
        times.getOrDefault(name, List.of()).stream().mapToDouble(time -> time).toArray());
  }
}
