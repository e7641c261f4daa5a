package org.jmpirun.e2e.oracle.cases;

import java.util.EnumSet;
import java.util.List;

/** The collectives, each with the name of its blocking method. */
public enum CollectiveCall {
  BARRIER("barrier"),
  BCAST("bcast"),
  GATHER("gather"),
  GATHERV("gatherv"),
  SCATTER("scatter"),
  SCATTERV("scatterv"),
  ALLGATHER("allGather"),
  ALLGATHERV("allGatherv"),
  ALLTOALL("allToAll"),
  ALLTOALLV("allToAllv"),
  ALLTOALLW("allToAllw"),
  NEIGHBOR_ALLGATHER("neighborAllGather"),
  NEIGHBOR_ALLGATHERV("neighborAllGatherv"),
  NEIGHBOR_ALLTOALL("neighborAllToAll"),
  NEIGHBOR_ALLTOALLV("neighborAllToAllv"),
  REDUCE("reduce"),
  ALLREDUCE("allReduce"),
  REDUCE_SCATTER("reduceScatter"),
  REDUCE_SCATTER_BLOCK("reduceScatterBlock"),
  SCAN("scan"),
  EXSCAN("exScan"),
  /** No collective, but it runs the same operations. */
  REDUCE_LOCAL("reduceLocal");

  private final String method;

  CollectiveCall(String method) {
    this.method = method;
  }

  public String method() {
    return method;
  }

  public boolean reduces() {
    return compareTo(REDUCE) >= 0;
  }

  /** Whether each block has a count and a displacement of its own. */
  public boolean hasVariedBlocks() {
    return method.endsWith("v") || this == ALLTOALLW;
  }

  boolean hasRoot() {
    return EnumSet.of(BCAST, GATHER, GATHERV, SCATTER, SCATTERV, REDUCE).contains(this);
  }

  boolean hasInPlaceForm() {
    return EnumSet.range(GATHER, ALLGATHERV).contains(this) || (reduces() && this != REDUCE_LOCAL);
  }

  List<CommKind> communicators() {
    return switch (this) {
      case NEIGHBOR_ALLGATHER, NEIGHBOR_ALLGATHERV, NEIGHBOR_ALLTOALL, NEIGHBOR_ALLTOALLV ->
          List.copyOf(EnumSet.range(CommKind.CARTESIAN, CommKind.DIST_GRAPH_ADJACENT));
      case SCAN, EXSCAN -> List.of(CommKind.INTRA, CommKind.SHUFFLED);
      case REDUCE_LOCAL -> List.of(CommKind.INTRA);
      default -> List.of(CommKind.INTRA, CommKind.SHUFFLED, CommKind.INTER);
    };
  }
}
