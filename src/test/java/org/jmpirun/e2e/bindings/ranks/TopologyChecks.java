package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.failsWith;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.contents;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.util.List;
import mpi.CartComm;
import mpi.CartParms;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.GraphParms;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

final class TopologyChecks {
  private TopologyChecks() {}

  /** Ranks 0 and 1 form a periodic 2 x 1 x 1 grid, and rank 2 one of 1 x 1 x 1. */
  static void blocksOfARepeatedNeighborComeFromItsOppositeSide(Form form) throws Exception {
    try (Intracomm part = WORLD.split(rank() / 2, 0);
        CartComm torus =
            part.createCart(ints(part.getSize(), 1, 1), new boolean[] {true, true, true}, false)) {
      int own = 10 * torus.getRank();
      int other = 10 * (torus.getSize() - 1) - own;
      Object sent = form.of(own, own + 1, own + 2, own + 3, own + 4, own + 5);
      Object heard = form.blank(6);
      form.call(torus, "neighborAllToAll", sent, 1, MPI.INT, heard, 1, MPI.INT);
      equal(contents(heard), ints(other + 1, other, own + 3, own + 2, own + 5, own + 4));
    }
  }

  static void blocksOfARepeatedEdgeKeepTheirOrder(Form form) throws Exception {
    int[] sources = ints(previous(), previous(), previous());
    try (GraphComm ring =
        WORLD.createDistGraphAdjacent(sources, ints(next(), next(), next()), null, false)) {
      Object heard = form.blank(3);
      form.call(ring, "neighborAllToAll", form.of(1, 2, 3), 1, MPI.INT, heard, 1, MPI.INT);
      equal(contents(heard), ints(1, 2, 3));
    }
  }

  static void gridsKnowTheirShape() throws Exception {
    int[] dims = ints(0, 2, 0);
    CartComm.createDims(24, dims);
    equal(dims, ints(4, 2, 3));
    try (CartComm grid = WORLD.createCart(ints(1, 3), new boolean[] {false, true}, false);
        CartComm row = grid.sub(new boolean[] {false, true});
        CartComm small = WORLD.createCart(ints(2), new boolean[1], false)) {
      CartParms shape = grid.getTopo();
      equal(
          List.of(
              shape.getDimCount(),
              shape.getDim(1),
              shape.getPeriod(0),
              shape.getPeriod(1),
              shape.getCoord(1)),
          List.of(2, 3, false, true, rank()));
      equal(grid.getCoords(2), ints(0, 2));
      equal(
          ints(
              grid.getRank(ints(0, 4)),
              grid.getTopology(),
              WORLD.getTopology(),
              row.getTopo().getDimCount()),
          ints(1, MPI.CART, MPI.UNDEFINED, 1));
      equal(
          ints(
              grid.shift(1, 1).getRankSource(),
              grid.shift(1, 1).getRankDest(),
              grid.shift(0, 1).getRankDest()),
          ints(previous(), next(), MPI.PROC_NULL));
      equal(grid.map(ints(2), new boolean[1]), rank() < 2 ? rank() : MPI.UNDEFINED);
      equal(small.isNull(), rank() == 2);
      failsWith(MPI.ERR_ARG, () -> grid.getRank(ints(0)));
      failsWith(MPI.ERR_RANK, () -> grid.getCoords(3));
      failsWith(MPI.ERR_DIMS, () -> grid.shift(2, 1));
    }
  }

  static void graphsKnowTheirEdges() throws Exception {
    try (GraphComm star = WORLD.createGraph(ints(2, 3, 4), ints(1, 2, 0, 0), false)) {
      GraphParms graph = star.getDims();
      equal(
          ints(
              graph.getIndexCount(),
              graph.getIndex(1),
              graph.getEdgeCount(),
              graph.getEdge(1),
              star.getTopology()),
          ints(3, 3, 4, 2, MPI.GRAPH));
      equal(star.getNeighbors(0), ints(1, 2));
      equal(star.map(ints(1, 2), ints(1, 0)), rank() < 2 ? rank() : MPI.UNDEFINED);
      int[] heard = new int[rank() == 0 ? 2 : 1];
      star.neighborAllGather(ints(10 + rank()), 1, MPI.INT, heard, 1, MPI.INT);
      equal(heard, rank() == 0 ? ints(11, 12) : ints(10));
    }
  }

  static void distributedGraphsKnowTheirEdges() throws Exception {
    isRing(WORLD.createDistGraph(ints(rank()), ints(1), ints(next()), MPI.INFO_NULL, false), false);
    isRing(
        WORLD.createDistGraph(
            ints(rank()), ints(1), ints(next()), ints(10 + rank()), MPI.INFO_NULL, false),
        true);
    isRing(
        WORLD.createDistGraphAdjacent(ints(previous()), ints(next()), MPI.INFO_NULL, false), false);
    isRing(
        WORLD.createDistGraphAdjacent(
            ints(previous()),
            ints(10 + previous()),
            ints(next()),
            ints(10 + rank()),
            MPI.INFO_NULL,
            false),
        true);
  }

  static void degreesMayDifferInAndOut() throws Exception {
    int[] sources = rank() == 0 ? ints(1, 2) : ints();
    int[] destinations = rank() == 0 ? ints() : ints(0);
    try (GraphComm funnel =
        WORLD.createDistGraphAdjacent(
            sources, sources, destinations, destinations, MPI.INFO_NULL, false)) {
      int[] heard = new int[sources.length];
      funnel.neighborAllToAll(rank() == 0 ? ints() : ints(rank()), 1, MPI.INT, heard, 1, MPI.INT);
      equal(heard, sources);
    }
  }

  static void blocksBeyondAnEdgeStayAsTheyWere(Form form) throws Exception {
    try (CartComm line = WORLD.createCart(ints(3), new boolean[1], false)) {
      int left = rank() - 1;
      int right = rank() == 2 ? -1 : rank() + 1;
      Object heard = form.blank(2);
      form.call(line, "neighborAllGather", form.of(rank()), 1, MPI.INT, heard, 1, MPI.INT);
      equal(contents(heard), ints(left, right));
      heard = form.blank(3);
      form.call(
          line,
          "neighborAllGatherv",
          form.of(rank()),
          1,
          MPI.INT,
          heard,
          ints(1, 1),
          ints(2, 0),
          MPI.INT);
      equal(contents(heard), ints(right, -1, left));
      Object addressed = form.of(left, right);
      heard = form.blank(2);
      form.call(line, "neighborAllToAll", addressed, 1, MPI.INT, heard, 1, MPI.INT);
      equal(contents(heard), ints(ints(-1, 1, 2)[rank()], ints(0, 1, -1)[rank()]));
      heard = form.blank(2);
      form.call(
          line,
          "neighborAllToAllv",
          addressed,
          ints(1, 1),
          ints(0, 1),
          MPI.INT,
          heard,
          ints(1, 1),
          ints(1, 0),
          MPI.INT);
      equal(contents(heard), ints(ints(0, 1, -1)[rank()], ints(-1, 1, 2)[rank()]));
    }
  }

  private static void isRing(GraphComm ring, boolean weighted) throws MPIException {
    try (ring) {
      DistGraphNeighbors edges = ring.getDistGraphNeighbors();
      equal(
          ints(
              ring.getTopology(),
              edges.getInDegree(),
              edges.getOutDegree(),
              edges.getSource(0),
              edges.getDestination(0)),
          ints(MPI.DIST_GRAPH, 1, 1, previous(), next()));
      equal(edges.isWeighted(), weighted);
      if (weighted) {
        equal(
            ints(edges.getSourceWeight(0), edges.getDestinationWeight(0)),
            ints(10 + previous(), 10 + rank()));
      }
    }
  }
}
