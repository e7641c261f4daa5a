package org.jmpirun.mpj.api;

import java.util.stream.IntStream;

/** A communicator whose ranks form a graph. */
public class Graphcomm extends Intracomm {
  Graphcomm(Session session, mpi.GraphComm engine) {
    super(session, engine);
  }

  @Override
  public Object clone() throws MPIException {
    return new Graphcomm(session(), Engine.get(graph()::dup));
  }

  @Override
  public int Topo_test() throws MPIException {
    return MPI.GRAPH;
  }

  public GraphParms Get() throws MPIException {
    mpi.GraphParms found = Engine.get(graph()::getDims);
    GraphParms parms = new GraphParms();
    parms.index = IntStream.range(0, found.getIndexCount()).map(found::getIndex).toArray();
    parms.edges = IntStream.range(0, found.getEdgeCount()).map(found::getEdge).toArray();
    return parms;
  }

  public int[] Neighbours(int rank) throws MPIException {
    return Engine.get(() -> graph().getNeighbors(rank));
  }

  /** This rank's number in such a graph; {@link MPI#UNDEFINED} if it would be left out. */
  public int Map(int[] index, int[] edges) throws MPIException {
    return Engine.rankOf(Engine.get(() -> graph().map(index, edges)));
  }

  private mpi.GraphComm graph() {
    return (mpi.GraphComm) engine();
  }
}
