package mpi;

import java.util.Arrays;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/** Describes grids and graphs to MPI, and counts a rank's neighbours in them. */
final class Topologies {
  record Degrees(int in, int out, boolean weighted) {}

  private Topologies() {}

  static Call grid(Call call, int[] dims, boolean[] periods) throws MPIException {
    Errors.requireLength("periods", periods.length, dims.length);
    return call.value(dims.length).ints(dims).flags(periods);
  }

  static Call graph(Call call, int[] index, int[] edges) throws MPIException {
    Errors.requireLength("edges", edges.length, Arrays.stream(index).max().orElse(0));
    return call.value(index.length).ints(index).ints(edges);
  }

  /** Adds the weights of so many edges; null stands for a graph without weights. */
  static void weights(Call call, int @Nullable [] weights, int edges) throws MPIException {
    if (weights == null) {
      call.value(Handle.UNWEIGHTED.value());
    } else if (edges == 0) {
      call.value(Handle.WEIGHTS_EMPTY.value());
    } else {
      Errors.requireLength("the array of weights", weights.length, edges);
      call.ints(weights);
    }
  }

  static Degrees count(Comm comm) throws MPIException {
    int topology = comm.getTopology();
    if (topology == MPI.DIST_GRAPH) {
      return distributedDegrees(comm);
    }
    if (topology == MPI.UNDEFINED) {
      throw Errors.of(
          Constant.ERR_TOPOLOGY,
          "the communicator has no neighbours: make it with createCart or one of the graph calls");
    }
    int neighbors =
        topology == MPI.CART
            ? 2 * Routine.Cartdim_get.intResult(comm.live())
            : Routine.Graph_neighbors_count.intResult(comm.live(), comm.getRank());
    return new Degrees(neighbors, neighbors, false);
  }

  /** The rank behind each receive block of a neighbourhood collective. */
  static int[] sources(Comm comm) throws MPIException {
    int[] sources = new int[comm.degrees().in()];
    if (comm.getTopology() == MPI.CART) {
      CartComm grid = new CartComm(comm.live());
      for (int dimension = 0; 2 * dimension < sources.length; dimension++) {
        ShiftParms sides = grid.shift(dimension, 1);
        sources[2 * dimension] = sides.getRankSource();
        sources[2 * dimension + 1] = sides.getRankDest();
      }
      return sources;
    }
    GraphComm graph = new GraphComm(comm.live());
    if (comm.getTopology() == MPI.GRAPH) {
      return graph.getNeighbors(comm.getRank());
    }
    Arrays.setAll(sources, graph.getDistGraphNeighbors()::getSource);
    return sources;
  }

  static Degrees distributedDegrees(Comm comm) throws MPIException {
    try (Call call = Call.blocking()) {
      long in = call.value(comm.live()).outputInts(1);
      long out = call.outputInts(1);
      boolean weighted = call.result(Routine.Dist_graph_neighbors_count) != 0;
      return new Degrees(Memory.getInt(in), Memory.getInt(out), weighted);
    }
  }
}
