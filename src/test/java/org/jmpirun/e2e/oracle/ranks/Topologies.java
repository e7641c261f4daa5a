package org.jmpirun.e2e.oracle.ranks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.e2e.oracle.cases.Case;
import org.jmpirun.e2e.oracle.cases.CommKind;

/** Grids and graphs over the first ranks of the world, with the edges that the standard gives. */
final class Topologies {
  private Topologies() {}

  static Peers over(Peers base, CommKind kind, Case spec) throws MPIException {
    return kind == CommKind.CARTESIAN
        ? grid(base, spec.text("grid").split("x", -1))
        : graph(base, kind, new Random(spec.number("seed")), spec.number("variant"));
  }

  /** What a rank sends downwards in a dimension arrives from above, even at the same rank. */
  private static Peers grid(Peers base, String[] dimensions) throws MPIException {
    int self = base.self();
    int[] lengths = new int[dimensions.length];
    boolean[] periodic = new boolean[dimensions.length];
    List<Edge> in = new ArrayList<>();
    List<Edge> out = new ArrayList<>();
    int stride = base.size();
    for (int d = 0; d < dimensions.length; d++) {
      periodic[d] = dimensions[d].endsWith("p");
      lengths[d] = Integer.parseInt(dimensions[d].replace("p", ""));
      stride /= lengths[d];
      int here = self / stride % lengths[d];
      for (int up = 0; up < 2; up++) {
        int there = here + 2 * up - 1;
        boolean exists = periodic[d] || (there >= 0 && there < lengths[d]);
        int peer = self + (Math.floorMod(there, lengths[d]) - here) * stride;
        out.add(exists ? new Edge(self, peer, 2 * d + up) : Edge.NONE);
        in.add(exists ? new Edge(peer, self, 2 * d + 1 - up) : Edge.NONE);
      }
    }
    return base.withTopology(
        ((Intracomm) base.comm()).createCart(lengths, periodic, false), in, out);
  }

  /**
   * A random graph with loops.
   *
   * @param repeats how often an edge may occur again
   */
  private static Peers graph(Peers base, CommKind kind, Random random, int repeats)
      throws MPIException {
    List<Edge> edges = new ArrayList<>();
    for (int from = 0; from < base.size(); from++) {
      // The older kind of graph must be symmetric.
      for (int to = kind == CommKind.GRAPH ? from : 0; to < base.size(); to++) {
        int copies = random.nextBoolean() ? 0 : 1 + random.nextInt(repeats + 1);
        edges.addAll(Collections.nCopies(copies, new Edge(from, to, 0)));
        if (kind == CommKind.GRAPH && from != to) {
          edges.addAll(Collections.nCopies(copies, new Edge(to, from, 0)));
        }
      }
    }
    Collections.shuffle(edges, random);
    int self = base.self();
    int[] targets = targets(edges, self);
    int[] sources = edges.stream().filter(edge -> edge.to() == self).mapToInt(Edge::from).toArray();
    Intracomm comm = (Intracomm) base.comm();
    return switch (kind) {
      case GRAPH -> numbered(base, wholeGraph(comm, edges), targets, targets);
      case DIST_GRAPH -> inLibrarysOrder(base, targets);
      default ->
          numbered(
              base,
              comm.createDistGraphAdjacent(sources, targets, MPI.INFO_NULL, false),
              sources,
              targets);
    };
  }

  private static GraphComm wholeGraph(Intracomm comm, List<Edge> edges) throws MPIException {
    int[] ends = new int[comm.getSize()];
    Arrays.setAll(ends, rank -> (int) edges.stream().filter(edge -> edge.from() <= rank).count());
    int[] all =
        IntStream.range(0, ends.length)
            .flatMap(rank -> IntStream.of(targets(edges, rank)))
            .toArray();
    return comm.createGraph(ends, all, false);
  }

  /** This constructor leaves the order of the neighbours to the library. */
  private static Peers inLibrarysOrder(Peers base, int[] targets) throws MPIException {
    GraphComm graph =
        ((Intracomm) base.comm())
            .createDistGraph(
                new int[] {base.self()}, new int[] {targets.length}, targets, MPI.INFO_NULL, false);
    DistGraphNeighbors found = graph.getDistGraphNeighbors();
    return numbered(
        base,
        graph,
        IntStream.range(0, found.getInDegree()).map(found::getSource).toArray(),
        IntStream.range(0, found.getOutDegree()).map(found::getDestination).toArray());
  }

  private static int[] targets(List<Edge> edges, int rank) {
    return edges.stream().filter(edge -> edge.from() == rank).mapToInt(Edge::to).toArray();
  }

  /** The n-th block sent to a rank is the n-th that it receives from this one. */
  private static Peers numbered(Peers base, Comm graph, int[] sources, int[] targets) {
    List<Edge> in = new ArrayList<>();
    List<Edge> out = new ArrayList<>();
    int[] received = new int[base.size()];
    int[] sent = new int[base.size()];
    for (int source : sources) {
      in.add(new Edge(source, base.self(), received[source]++));
    }
    for (int target : targets) {
      out.add(new Edge(base.self(), target, sent[target]++));
    }
    return base.withTopology(graph, in, out);
  }
}
