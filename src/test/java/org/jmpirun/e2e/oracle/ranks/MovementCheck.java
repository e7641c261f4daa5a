package org.jmpirun.e2e.oracle.ranks;

import java.util.Arrays;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.e2e.oracle.cases.CollectiveCall;
import org.jmpirun.e2e.oracle.ranks.BlockBuffer.Spacing;

/** The collectives that move data unchanged: each block must arrive along its edge. */
final class MovementCheck {
  private final Trial trial;
  private final Peers peers;
  private final CollectiveCall call;
  private final Spacing spacing;
  private final boolean inPlace;

  MovementCheck(Trial trial, CollectiveCall call) {
    this.trial = trial;
    this.call = call;
    peers = trial.peers();
    inPlace = trial.spec().is("inPlace");
    Spacing varied = call == CollectiveCall.ALLTOALLW ? Spacing.TYPED : Spacing.VARIED;
    spacing = call.hasVariedBlocks() ? varied : Spacing.REGULAR;
  }

  void run() throws MPIException {
    switch (call) {
      case BCAST -> bcast(root());
      case GATHER, GATHERV -> gather(root());
      case SCATTER, SCATTERV -> scatter(root());
      case ALLGATHER, ALLGATHERV, NEIGHBOR_ALLGATHER, NEIGHBOR_ALLGATHERV -> allGather();
      default ->
          trial.run(call, sending(spacing, peers.outgoing()), receiving(spacing, peers.incoming()));
    }
  }

  private int root() {
    return peers.all().get(trial.spec().number("root"));
  }

  private void bcast(int root) throws MPIException {
    List<Edge> edge = List.of(Edge.allFrom(root));
    List<Object> data =
        root == peers.self()
            ? sending(Spacing.REGULAR, edge)
            : receiving(Spacing.REGULAR, peers.faces(root) ? edge : List.of(Edge.NONE));
    trial.run(call, data, peers.rootArgument(root));
  }

  private void gather(int root) throws MPIException {
    boolean isRoot = root == peers.self();
    List<Object> send = List.of();
    if (!(inPlace && isRoot)) {
      List<Edge> own = List.of(new Edge(peers.self(), root, 0));
      send = peers.faces(root) ? sending(Spacing.REGULAR, own) : unused(Spacing.REGULAR);
    }
    List<Object> receive = isRoot ? receiving(spacing, peers.incoming()) : unused(spacing);
    trial.run(call, send, receive, peers.rootArgument(root));
  }

  private void scatter(int root) throws MPIException {
    boolean isRoot = root == peers.self();
    List<Object> receive = List.of();
    if (!(inPlace && isRoot)) {
      List<Edge> own = List.of(new Edge(root, peers.self(), 0));
      receive = peers.faces(root) ? receiving(Spacing.REGULAR, own) : unused(Spacing.REGULAR);
    }
    List<Object> send = isRoot ? sending(spacing, peers.outgoing()) : unused(spacing);
    trial.run(call, send, receive, peers.rootArgument(root));
  }

  private void allGather() throws MPIException {
    List<Edge> own = List.of(Edge.allFrom(peers.self()));
    List<Edge> all = peers.incoming().stream().map(edge -> Edge.allFrom(edge.from())).toList();
    trial.run(call, inPlace ? List.of() : sending(Spacing.REGULAR, own), receiving(spacing, all));
  }

  private List<Object> sending(Spacing blocks, List<Edge> edges) throws MPIException {
    return new BlockBuffer(trial, true, blocks, edges).holding(_ -> true).arguments();
  }

  private List<Object> receiving(Spacing blocks, List<Edge> edges) throws MPIException {
    return new BlockBuffer(trial, false, blocks, edges)
        .holding(edge -> inPlace && edge.from() == peers.self())
        .awaiting()
        .arguments();
  }

  /** The arguments of a side that means nothing on this rank. In-place forms have none. */
  private List<Object> unused(Spacing blocks) throws MPIException {
    if (inPlace) {
      return List.of();
    }
    if (blocks == Spacing.VARIED) {
      return Arrays.asList(trial.unusedBuffer(), null, null, MPI.BYTE);
    }
    ModelledType type = trial.type("shape", 1);
    return trial.random("unused", peers.self()).nextBoolean()
        ? Arrays.asList(trial.unusedBuffer(), 0, MPI.BYTE)
        : Arrays.asList(trial.unusedBuffer(), type.items(trial.elements()), type.handle());
  }
}
