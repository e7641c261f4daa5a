package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a distributed graph from edges that any rank may name, by sending each edge to both of its
 * ends. Every rank can then describe its own neighbours.
 */
final class EdgeDelivery {
  /** An edge travels as its source, its destination and its weight. */
  private static final int EDGE_INTS = 3;

  private static final int SOURCE = 0;
  private static final int DESTINATION = 1;
  private static final int WEIGHT = 2;

  private final Intracomm comm;
  private final boolean weighted;
  private final List<int[]> edges = new ArrayList<>();

  EdgeDelivery(
      Intracomm comm, int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights)
      throws MPIException {
    this.comm = comm;
    weighted = weights != null;
    for (int i = 0; i < sources.length; i++) {
      for (int j = 0; j < degrees[i]; j++) {
        int at = edges.size();
        if (weights != null) {
          Errors.requireLength("the array of weights", weights.length, at + 1);
        }
        comm.requireRank(sources[i]);
        comm.requireRank(destinations[at]);
        edges.add(new int[] {sources[i], destinations[at], weights == null ? 0 : weights[at]});
      }
    }
  }

  GraphComm graph(@Nullable Info info, boolean reorder) throws MPIException {
    int[] in = deliverTo(DESTINATION);
    int[] out = deliverTo(SOURCE);
    return comm.createDistGraphAdjacent(
        column(in, SOURCE),
        weighted ? column(in, WEIGHT) : null,
        column(out, DESTINATION),
        weighted ? column(out, WEIGHT) : null,
        info,
        reorder);
  }

  /** Returns the edges of all ranks that have this rank at that end. */
  private int[] deliverTo(int end) throws MPIException {
    int[] sendCounts = new int[comm.getSize()];
    int[] counts = new int[sendCounts.length];
    edges.forEach(edge -> sendCounts[edge[end]] += EDGE_INTS);
    int[] sent =
        edges.stream()
            .sorted((a, b) -> Integer.compare(a[end], b[end]))
            .flatMapToInt(Arrays::stream)
            .toArray();
    comm.allToAll(sendCounts, 1, MPI.INT, counts, 1, MPI.INT);
    int[] received = new int[Arrays.stream(counts).sum()];
    comm.allToAllv(
        sent, sendCounts, starts(sendCounts), MPI.INT, received, counts, starts(counts), MPI.INT);
    return received;
  }

  private static int[] starts(int[] counts) {
    int[] starts = new int[counts.length];
    for (int i = 1; i < starts.length; i++) {
      starts[i] = starts[i - 1] + counts[i - 1];
    }
    return starts;
  }

  private static int[] column(int[] table, int field) {
    return IntStream.range(0, table.length / EDGE_INTS)
        .map(i -> table[i * EDGE_INTS + field])
        .toArray();
  }
}
