package org.jmpirun.bench.bindings;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.bench.support.Samples;

/** Two ranks that print each case's name and its median one-way time in microseconds. */
public final class ObjectPingPong {
  private static final int TURNS = 51;

  private record Sample(int id, double value, String label) implements Serializable {}

  private interface RoundTrip {
    void run() throws MPIException;
  }

  private final Intracomm world = MPI.COMM_WORLD;
  private final int rank;

  private ObjectPingPong() throws MPIException {
    rank = world.getRank();
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    new ObjectPingPong().run(Integer.parseInt(args[0]));
    MPI.Finalize();
  }

  private void run(int repeats) throws MPIException {
    Map<String, RoundTrip> small = new LinkedHashMap<>();
    small.put("String", bounce("a short text"));
    small.put("Integer", bounce(123_456));
    small.put("record", bounce(new Sample(7, 2.5, "seven")));
    small.put("ArrayList", bounce(new ArrayList<>(List.of(7, 2.5, "seven"))));
    small.put("HashMap", bounce(new HashMap<>(Map.of("id", 7, "value", 2.5, "label", "seven"))));
    // A long warm-up, since the compiler shares its core with a rank that never sleeps.
    time(small, 200, repeats);

    double[] array = new double[1 << 17];
    Map<String, RoundTrip> large = new LinkedHashMap<>();
    large.put("1 MiB double[]", bounce(array));
    large.put("send and recv", () -> bouncePlain(array));
    time(large, 40, Math.ceilDiv(repeats, 50));
  }

  /** Rank 1 sends back what it got. */
  private RoundTrip bounce(Object value) {
    Object echo = world.sendRecvObject(value, 1 - rank, 0, 1 - rank, 0);
    if (!Objects.deepEquals(echo, value)) {
      throw new AssertionError(value + " arrived as " + echo);
    }
    return rank == 1
        ? () -> world.sendObject(world.recvObject(0, 0), 0, 0)
        : () -> {
          world.sendObject(value, 1, 0);
          world.recvObject(1, 0);
        };
  }

  private void bouncePlain(double[] array) throws MPIException {
    for (int sender = 0; sender < 2; sender++) {
      if (rank == sender) {
        world.send(array, array.length, MPI.DOUBLE, 1 - rank, 0);
      } else {
        world.recv(array, array.length, MPI.DOUBLE, sender, 0);
      }
    }
  }

  /** The cases take turns, so that they share the machine's moods. */
  private void time(Map<String, RoundTrip> cases, int warmUpTurns, int repeats)
      throws MPIException {
    List<String> names = List.copyOf(cases.keySet());
    List<RoundTrip> trips = List.copyOf(cases.values());
    double[][] samples = new double[trips.size()][TURNS];
    for (int turn = -warmUpTurns; turn < TURNS; turn++) {
      for (int i = 0; i < trips.size(); i++) {
        long start = System.nanoTime();
        for (int repeat = 0; repeat < repeats; repeat++) {
          trips.get(i).run();
        }
        samples[i][Math.max(0, turn)] = (System.nanoTime() - start) / 2e3 / repeats;
      }
    }
    for (int i = 0; i < names.size() && rank == 0; i++) {
      System.out.println(names.get(i) + "\t" + Samples.median(samples[i]));
    }
  }
}
